// A tap belongs to the buttons that the guest saw. One that comes too soon after they change does nothing.

import { isRecent } from "../js/haste.js";

let buttons; // what is on show to be touched
let changed = -Infinity; // when that was, or when the last tap was
let aimedAt = null;

export function noteButtons({ view, dismissed, aside }) {
  const { own, at, player, seats } = view ?? {};
  const cards = own && [own.actions, own.hand, own.table];
  const now = JSON.stringify([dismissed, aside, player, at, cards, !player && seats?.length]);
  if (now !== buttons) changed = Date.now();
  buttons = now;
}

export function followAim() {
  const onButton = (listener) => (event) =>
    event.target.closest("button:enabled:not(form *)") && listener(event);
  addEventListener("pointerdown", onButton(takeAim), true);
  addEventListener("click", onButton(land), true);
}

function takeAim(event) {
  aimedAt = isRecent(changed) ? null : buttons;
  if (aimedAt) changed = Date.now();
  else event.stopPropagation();
}

function land(event) {
  if (!event.detail) takeAim(event); // a keyboard, or a screen reader
  if (aimedAt !== buttons) event.stopPropagation();
}
