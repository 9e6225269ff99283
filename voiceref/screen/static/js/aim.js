// What the host was looking at when they began to act. It goes with the action, and the app drops a stale one.

import { store } from "./store.js";

let at;
let ringer = null;

export const aim = () => at;

// A question in a dialog stays about what was showing when it opened.
function takeAim() {
  if (document.querySelector("#dialog .low")) return;
  at = store.game?.at;
  ringer = null;
}

/** The answer box opens before its ring has been played, and is about the game as that ring leaves it. */
export function aimAtRingOf(player) {
  ringer = player;
}

export function noteGame(game) {
  if (!ringer || game?.ring?.player !== ringer) return;
  at = game.at;
  ringer = null;
}

export function followAim() {
  addEventListener("keydown", takeAim, true);
  addEventListener("mousedown", takeAim, true);
  addEventListener("click", (event) => event.detail || takeAim(), true); // A screen reader's has no mousedown.
  for (const kind of ["mousedown", "click"]) addEventListener(kind, dropSecondClick, true);
}

// The second half of a double click would land on whatever the first brought up.
function dropSecondClick(event) {
  if (!event.detail || event.detail % 2 || event.target.matches("input.field, select")) return;
  event.preventDefault();
  event.stopPropagation();
}
