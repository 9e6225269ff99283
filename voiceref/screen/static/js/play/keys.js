// The keyboard during a game.

import { closeDialog } from "../dialog.js";
import { store } from "../store.js";
import { askCount } from "./asking.js";
import { cancelRing, isPossible, keyOf, pressSeat, run } from "./commands.js";
import { hasTimer, startTimer } from "./timer.js";

// By position, so that they need no Shift on a French keyboard.
const positionOf = (key) => ({ "-": "Minus", "=": "Equal" })[key] ?? `Digit${key}`;

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const modified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (!store.game || store.history || store.gone || modified || event.target.matches("input")) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  // A clicked button must not keep the focus, or the space bar would press it again instead of ringing.
  addEventListener("mousedown", (event) => {
    if (store.game && event.target.closest("#page button")) event.preventDefault();
  });
}

function actionFor({ key, code, target }) {
  const help = document.querySelector("#dialog .help");
  if (key === keyOf("help")) return help ? closeDialog : () => run("help");
  if ((key === " " || key === "Enter") && target.matches("button, a")) return null;
  const number = [...store.seat_keys].map(positionOf).indexOf(code.replace(/Numpad(?=\d)/, "Digit"));
  if (number >= 0) return numberAction(number);
  if (store.dialog && !help) return null;
  if (key === "Escape") return !help && store.game.ring && cancelRing;
  if (key === " " && hasTimer(store.game)) return startTimer;
  const wanted = key === "Enter" ? keyOf("type") : key.toLowerCase();
  const hasKey = (name) => [...store.commands[name].keys].includes(wanted);
  const name = Object.keys(store.commands).find((name) => hasKey(name) && isPossible(name));
  return name ? () => run(name) : null;
}

function numberAction(number) {
  const asked = store.game.question?.awaited ?? store.game.question;
  const digit = store.seat_keys[number];
  // A count may have two digits, so it waits for Enter.
  if (asked?.kind === "count" && !store.dialog)
    return /\d/.test(digit) && (() => askCount(asked.player, digit));
  const offered = document.querySelectorAll(`${store.dialog ? "#dialog" : "#page"} [data-number]`);
  if (offered.length || store.dialog) return () => offered[number]?.click();
  const player = store.game.players[number];
  return player && (() => pressSeat(player.name));
}
