// The timer for an argument in Kto z Kim?. It is this tab's own, and no rule depends on it.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { showFlash } from "../link.js";
import { keycap } from "../parts.js";
import { store, update } from "../store.js";

let running = null;
let ticking;

const seconds = () => store.lobby.settings.argument_s;
export const hasTimer = (game) => Boolean(seconds()) && game.banner?.kind === "chooses";

/** Start it afresh. A discard, a question or a pause stops it. */
export function startTimer() {
  running = { at: store.game.at, ends: performance.now() + 1000 * seconds() };
  clearInterval(ticking);
  ticking = setInterval(tick, 1000);
  update({});
}

function secondsLeft(game) {
  if (!game || game.at !== running?.at || !hasTimer(game)) running = null;
  return running && Math.max(0, Math.round((running.ends - performance.now()) / 1000));
}

function tick() {
  const left = secondsLeft(store.game);
  if (left === 0) showFlash();
  if (!left) clearInterval(ticking);
  update({});
}

export function timerButton(game, clockFace) {
  const left = secondsLeft(game);
  const attributes = { class: left === 0 && "tomato", "aria-keyshortcuts": "Space", onclick: startTimer };
  return h(
    "button.button.timer",
    attributes,
    left
      ? [h("span.unseen", t("call.timer")), clockFace(left, seconds())]
      : t(left === 0 ? "call.time_up" : "call.timer"),
    keycap(t("space")),
  );
}
