// What the host was looking at when they began to act. It goes with the action, and the app drops a stale one.

import { isRecent } from "./haste.js";

let at;
let lastKey = {};
let views = []; // the last that the host has had time to see, then any newer
let ringer = null;

export const aim = () => at;

function forgetOldViews() {
  while (views.length > 1 && !isRecent(views[1].since)) views.shift();
}

// A question in a dialog stays about what was showing when it opened.
function takeAim() {
  if (document.querySelector("#dialog .low")) return;
  forgetOldViews();
  at = views[0]?.at;
  ringer = null;
}

/** The answer box opens before its ring has been played, and is about the game as that ring leaves it. */
export function aimAtRingOf(player) {
  ringer = player;
}

export function noteGame(game) {
  forgetOldViews();
  if (!game) views = [];
  else if (game.at !== views[views.length - 1]?.at) views.push({ at: game.at, since: Date.now() });
  if (!ringer || game?.ring?.player !== ringer) return;
  at = game.at;
  ringer = null;
}

export function followAim() {
  addEventListener("keydown", dropSecondKey, true);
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

// So would a key's second press. In a box it is only typing.
function dropSecondKey(event) {
  const isSecond = event.key === lastKey.key && isRecent(lastKey.when);
  lastKey = { key: event.key, when: Date.now() };
  const isCommand =
    event.key === "Enter" || (event.key?.length === 1 && !event.target.matches("input, select"));
  if (!isSecond || !isCommand) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
