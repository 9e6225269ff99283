// What the page draws. The app sends `view`; the rest is this phone's own.

import { store, update } from "../js/store.js";

export { onChange, store, update } from "../js/store.js";

const NOTICE_MS = 4000;

Object.assign(store, {
  view: null,
  online: false,
  dismissed: null,
  pressed: null, // the buzzer or the card that is in the race
  mode: null, // what tapping a card does, if not playing it
  aside: null, // what the guest has opened over the game: "leaving" or "rules"
  draft: null, // a typed answer that has not been taken: { text, deal, sent }
});

let noticing;

export function notify(notice) {
  update({ notice });
  clearTimeout(noticing);
  noticing = setTimeout(() => update({ notice: null }), NOTICE_MS);
}
