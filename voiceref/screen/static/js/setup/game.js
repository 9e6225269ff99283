// The seven games, by family.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { choose } from "../link.js";
import { familyHue, icon } from "../parts.js";
import { store } from "../store.js";

const EMBLEMS = {
  objecto: "&",
  "objecto-plus-minus": "±",
  "objecto-kids": "🧸",
  "kalifiko-plus": "+",
  "kalifiko-minus": "−",
  "kto-z-kim": "?",
};

export function gameStep({ settings }) {
  const families = {};
  for (const [name, game] of Object.entries(store.games))
    (families[game.family] ??= []).push(tile(name, game, name === settings.game));
  const column = ([family, tiles]) =>
    h("div.family", { class: familyHue(family) }, h("p.eyebrow", t(`game.${family}`)), tiles);
  const columns = Object.entries(families).map(column);
  return h("div.games", { role: "radiogroup", "aria-label": t("game.title") }, columns);
}

function tile(game, { title, summary }, checked) {
  return h(
    "label.panel.tile",
    { class: checked && "picked" },
    h("input", { type: "radio", name: "game", checked, onchange: () => choose({ game }) }),
    h("span.emblem", { "aria-hidden": true }, EMBLEMS[game] ?? title[0]),
    h("span", h("b", title), summary),
    checked && icon("yes"),
  );
}
