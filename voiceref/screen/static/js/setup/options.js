// The options that the chosen game has, and its deck.

import { openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { choose } from "../link.js";
import { select, times, withChosen } from "../parts.js";
import { store } from "../store.js";
import { deckPanel } from "./deck.js";
import { buttonRow, extraTime, option, seconds, timeRows, toggle } from "./option-rows.js";

const MOST_CARDS_OFFERED = 12;
const ANSWER_TIMES_S = [4, 6, 10, 15, 30, 60];
const ARGUMENT_TIMES_S = [15, 20, 30, 45, 60, 90];

export function optionsStep(lobby) {
  const { settings } = lobby;
  const { race, target } = store.games[settings.game].offers;
  const speakers = ["app", "table"].map((who) => [who, t(`options.speaker.${who}`)]);
  const usual = (value) => [null, t("options.usual", { value })];
  return h(
    "div.two",
    h(
      "section.panel.options",
      list("speaker", [usual(t(`options.speaker.${lobby.usual.speaker}`)), ...speakers]),
      list("rounds", [usual(lobby.usual.rounds), ...counting(store.limits.rounds)]),
      target && list("cards_to_win", counting(MOST_CARDS_OFFERED)),
      race && buttonRow("pace", () => openDialog(paceSheet)),
      !race && list("argument_s", [[null, t("options.argument_s.none")], ...ARGUMENT_TIMES_S.map(seconds)]),
      race && flip("tournament"),
      race && flip("no_bell"),
      target && flip("winner_sits_out"),
      race && !settings.deaf && flip("remember_voices"),
    ),
    deckPanel(lobby),
  );
}

function paceSheet() {
  const { lobby } = store;
  const giveTime = (player, on) =>
    choose({ extra_time: lobby.seated.filter((p) => (p === player ? on : lobby.extra_time.includes(p))) });
  return sheet(
    t("options.pace.name"),
    "settings",
    h(
      "fieldset.options",
      flip("turns"),
      extraTime(lobby.seated, lobby.extra_time, giveTime),
      list("answer_s", [[null, t("options.answer_s.usual")], ...ANSWER_TIMES_S.map(seconds)]),
      timeRows(lobby.times, (name, count) => choose({ times: { ...lobby.settings.times, [name]: count } })),
    ),
  );
}

const counting = (most) => times(most, (index) => [index + 1, index + 1]);
const flip = (name) => toggle(name, store.lobby.settings[name], (on) => choose({ [name]: on }));

function list(name, options) {
  const chosen = store.lobby.settings[name];
  const onpick = (picked) => choose({ [name]: picked });
  return option(name, select(t(`options.${name}.name`), chosen, withChosen(options, chosen), onpick));
}
