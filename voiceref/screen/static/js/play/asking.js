// Dialogs for the commands that need a player, a word or a number.

import { closeDialog, openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { send } from "../link.js";
import { button, fittedName, submitted, token } from "../parts.js";
import { store } from "../store.js";

// A dialog goes when its game does, which another tab may bring about.
const ask = (title, content, ondismiss) =>
  openDialog(() => store.game && sheet(title, "low", content()), ondismiss);

function closing(action) {
  return (value) => {
    closeDialog();
    action(value);
  };
}

/** Number keys press the buttons that are marked `data-number`. */
export function playerButtons(players, onpick) {
  const one = ({ name: player }, seat) =>
    h(
      "button.button.large",
      { "data-number": true, onclick: () => onpick(player) },
      token(seat),
      fittedName(player),
    );
  return h("div.who-buttons", { class: players.length > 6 && "many" }, players.map(one));
}

export function askPlayer(command, onpick) {
  ask(t(`commands.${command}.ask`), () => playerButtons(store.game.players, closing(onpick)));
}

export function askText(title, ondone, { note, value, ondismiss, ...field } = {}) {
  const input = { "aria-labelledby": "dialog-title", autocomplete: "off", maxlength: store.limits.text };
  ask(
    title,
    () => [
      h(
        "form.row",
        { onsubmit: submitted(closing(ondone)) },
        h("input.field.large", { ...input, ...field, defaultValue: value }),
        h("button.button.large.mint", t("ok")),
      ),
      note && h("p.quiet", note),
    ],
    ondismiss,
  );
}

/** `begun` is a first digit that has been typed already. */
export function askCount(player, begun) {
  const pattern = `[0-9]{1,${String(store.limits.cards).length}}`;
  const field = { inputmode: "numeric", pattern, required: true, value: begun, "data-begun": begun };
  const done = (count) => send("command", { name: "set_count", player, count: Number(count) });
  askText(t("question.count", { player }), done, field);
}

export function askToPutAway() {
  ask(t("commands.put_away.ask"), () => [
    h("p", t(store.lobby.unsaved ? "commands.put_away.unsaved" : "commands.put_away.note")),
    h(
      "div.row",
      button(
        "large tomato",
        closing(() => send("leave")),
        t("commands.put_away.name"),
      ),
      button("large", closeDialog, t("question.play_on")),
    ),
  ]);
}
