// Who is playing.

import { closeDialog, openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { choose, send } from "../link.js";
import { button, fittedName, icon, iconButton, times, token, warning } from "../parts.js";
import { store, update } from "../store.js";
import { showcase } from "../play/cards.js";
import { unfinishedGames } from "./unfinished.js";

export function playersStep(lobby) {
  const games = lobby.unfinished_games;
  return h("div.two.seating", group(lobby), games.length ? unfinishedGames(games) : welcome());
}

/** Send "add" or "start" with the names in the box. Any that the app refuses come back into it. */
export function sendNames(action) {
  const { names } = store;
  update({ names: "" });
  if (names.trim() || action === "start") send(action, { names });
}

function add(event) {
  event.preventDefault();
  sendNames("add");
}

// A box of one line would run a pasted column together.
function pasteAsList(event) {
  const { target: box, clipboardData } = event;
  const names = clipboardData
    .getData("text")
    .trim()
    .replace(/\s*[\r\n\t]\s*/g, ", ");
  event.preventDefault();
  box.setRangeText(names, box.selectionStart, box.selectionEnd, "end");
  box.value = box.value.slice(0, box.maxLength);
  update({ names: box.value });
}

function group({ settings: { players }, seated, warnings }) {
  const { limits } = store;
  const full = players.length >= limits.players;
  const field = {
    "aria-label": t("players.name"),
    placeholder: t(full ? "players.full" : "players.name"),
    value: store.names,
    oninput: ({ target }) => update({ names: target.value }),
    onpaste: pasteAsList,
  };
  return h(
    "section.panel.group",
    h(
      "form.row",
      { onsubmit: add },
      h("input.field.large", { ...field, maxlength: limits.text, autocomplete: "off", "data-first": true }),
      h("button.button.large.mint", t("players.add")),
    ),
    h(
      "ol.names",
      { class: players.length > 6 && "many" },
      players.map(player),
      seated
        .slice(players.length)
        .map((spare, index) => h("li.spare", token(players.length + index), fittedName(spare))),
    ),
    h(
      "div",
      { role: "status" },
      warning(warnings[0]),
      seated.length > players.length && h("p.quiet", t("players.spare")),
    ),
    players.length > 1 &&
      h(
        "div.row",
        button(
          "",
          () => {
            sendNames("add");
            send("draw_lots");
          },
          icon("dice"),
          t("players.lots"),
        ),
        button("", () => choose({ players: [] }), t("players.clear")),
        h("p.quiet", t("players.first")),
      ),
  );
}

function player(player, seat) {
  const remove = iconButton("no", t("players.remove", { player }), () => send("remove", { player }));
  const edit = { "aria-label": t("players.change", { player }), onclick: () => change(player, seat) };
  return h("li", h("button.edit", edit, token(seat), fittedName(player)), remove);
}

function change(player, seat) {
  const onsubmit = (event) => {
    event.preventDefault();
    const { text, place } = event.target.elements;
    closeDialog();
    send("change", { player, text: text.value, seat: Number(place.value) });
  };
  const field = { name: "text", "aria-labelledby": "dialog-title", autocomplete: "off", required: true };
  const option = (place) => h("option", { value: String(place), selected: place === seat }, place + 1);
  const form = () =>
    h(
      "form.row",
      { onsubmit },
      h("input.field.large", { ...field, maxlength: store.limits.text, defaultValue: player }),
      h(
        "label.row",
        t("players.seat"),
        h("select.field", { name: "place" }, times(store.lobby.settings.players.length, option)),
      ),
      h("button.button.large.mint", t("ok")),
    );
  openDialog(() => !store.game && sheet(t("players.change", { player }), "", form()));
}

function welcome() {
  return h("aside.welcome", showcase(t("welcome.first"), t("welcome.second")), h("p", t("welcome.text")));
}
