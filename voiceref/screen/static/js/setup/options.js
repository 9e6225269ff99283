// The options that the chosen game has, and its deck.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { choose } from "../link.js";
import { select, times, withChosen } from "../parts.js";
import { store } from "../store.js";
import { deckPanel } from "./deck.js";

const MOST_CARDS_OFFERED = 12;
const ANSWER_TIMES_S = [4, 6, 10, 15, 30, 60];
const ARGUMENT_TIMES_S = [15, 20, 30, 45, 60, 90];

export function optionsStep(lobby) {
  const { settings } = lobby;
  const { race, target } = store.games[settings.game].offers;
  const list = (name, options) =>
    option(
      name,
      select(t(`options.${name}.name`), settings[name], withChosen(options, settings[name]), (picked) =>
        choose({ [name]: picked }),
      ),
    );
  const speakers = ["app", "table"].map((who) => [who, t(`options.speaker.${who}`)]);
  const usual = (value) => [null, t("options.usual", { value })];
  return h(
    "div.two",
    h(
      "section.panel.options",
      list("speaker", [usual(t(`options.speaker.${lobby.usual.speaker}`)), ...speakers]),
      list("rounds", [usual(lobby.usual.rounds), ...counting(store.limits.rounds)]),
      target && list("cards_to_win", counting(MOST_CARDS_OFFERED)),
      race && list("answer_s", [[null, t("options.answer_s.usual")], ...ANSWER_TIMES_S.map(seconds)]),
      !race && list("argument_s", [[null, t("options.argument_s.none")], ...ARGUMENT_TIMES_S.map(seconds)]),
      race && toggle("tournament", settings),
      race && toggle("no_bell", settings),
      target && toggle("winner_sits_out", settings),
      race && !settings.deaf && toggle("remember_voices", settings),
    ),
    deckPanel(lobby),
  );
}

const seconds = (count) => [count, t("seconds", { count })];
const counting = (most) => times(most, (index) => [index + 1, index + 1]);

function option(name, control) {
  return h(
    "label.option",
    h("span", h("b", t(`options.${name}.name`)), h("span.quiet", t(`options.${name}.text`))),
    control,
  );
}

function toggle(name, settings) {
  const onchange = ({ target }) => choose({ [name]: target.checked });
  return option(
    name,
    h("input.switch", { type: "checkbox", role: "switch", checked: settings[name], onchange }),
  );
}
