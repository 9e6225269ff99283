// Running commands. The app sends their keys and needs, and says which would do something now.

import { aimAtRingOf } from "../aim.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { send } from "../link.js";
import { icon, keycap } from "../parts.js";
import { store, update } from "../store.js";
import { askCount, askPlayer, askText, askToPutAway } from "./asking.js";
import { helpSheet } from "./help.js";
import { hasRoomForNamed } from "./seats.js";

export const order = (name, fields = {}) => send("command", { name, ...fields });

const withPlayer = (name) => askPlayer(name, (player) => order(name, { player }));
const withText = (name) => askText(t(`commands.${name}.ask`), (text) => text && order(name, { text }));

// What the page does itself. Any other command is sent, once what it needs has been asked for.
const ACTIONS = {
  type: typeLine,
  correct: correctWord,
  show_named: () => update({ showsNamed: !store.showsNamed }),
  put_away: () => (store.game.end ? send("leave") : askToPutAway()),
  help: () => openDialog(helpSheet),
};

function askAndOrder(name) {
  const { needs } = store.commands[name];
  if (needs.includes("count")) askPlayer(name, askCount);
  else if (needs.includes("player")) withPlayer(name);
  else if (needs.length) withText(name);
  else order(name);
}

export function isPossible(name) {
  if (name === "show_named") return hasRoomForNamed(store.game);
  return store.commands[name].always || store.game.possible.includes(name);
}

export const keyOf = (name) => store.commands[name].keys[0];
export const keyName = (key) => (key === " " ? t("space") : key.toUpperCase());

export function run(name) {
  if (!isPossible(name)) return;
  closeDialog();
  (ACTIONS[name] ?? askAndOrder)(name);
}

export function commandAttributes(name) {
  const key = keyOf(name);
  return {
    "aria-keyshortcuts": key === " " ? "Space" : key,
    disabled: !isPossible(name),
    onclick: () => run(name),
  };
}

export function commandButton(name, { look, picture, label = t(`commands.${name}.name`), ...more } = {}) {
  const content = [picture && icon(picture), label, keycap(keyName(keyOf(name)))];
  return h("button.button", { class: look, ...commandAttributes(name), ...more }, content);
}

/** A player's number key, or a press on their score. With no microphone their answer is typed next. */
export function pressSeat(player) {
  const { seat_means: meaning, family } = store.game;
  if (!meaning) return;
  order("seat", { player });
  if (meaning === "answers" && player === store.game.up) typeAnswer(player, family);
  if (meaning === "rang" && !store.pulse.listening) typeAnswer(player, family);
}

export const cancelRing = () => order("cancel_ring");

function typeAnswer(player, family) {
  aimAtRingOf(player);
  const done = (text) => order("answer", { text, player });
  askText(t(`typing.${family}`, { player }), done, {
    note: t(`typing.${family}_note`),
    ondismiss: cancelRing,
  });
}

function typeLine() {
  askText(t("commands.type.ask"), (text) => text && order("type", { text }), {
    note: t("commands.type.note"),
  });
}

function correctWord() {
  askText(t("commands.correct.ask"), (text) => text && order("correct", { text }), {
    value: store.game.last_word,
  });
}
