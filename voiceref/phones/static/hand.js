// This seat's cards, and the characters that are on the table.

import { h } from "../js/dom.js";
import { capital, t } from "../js/labels.js";
import { name } from "../js/parts.js";
import { act, press } from "./link.js";
import { store, update } from "./store.js";

/** [look, text] if the cards have something to say. */
export function handNews({ game, own, player }) {
  const may = (action) => own.actions.includes(action);
  if (may("eliminate")) return ["gold", t("phone.tap_to_eliminate")];
  if (may("play")) return ["", t(`phone.${game.family}_play`)];
  if (own.table.length) return ["", t("call.chooses", { player: game.speaker })];
  if (own.own_play) return ["", t("phone.played", { count: own.played.length, all: game.players.length })];
  if (may("discard")) return ["gold", t("phone.may_discard")];
  if (game.verdict || game.app_speaks || !game.offers.race) return null;
  if (game.phase === "open") return null;
  return game.speaker === player
    ? ["gold", t("call.next_object")]
    : ["", t("call.next_object_by", { player: game.speaker })];
}

export function hand({ game, own }) {
  const may = (action) => own.actions.includes(action);
  const action = store.mode ?? (may("play") ? "play" : null);
  const tap = (event, text) => {
    if (action === "play" && game.offers.race) return press("play", event, text);
    act(action, { text });
    if (!game.question) update({ mode: null }); // Between rounds, several may go.
  };
  const card = (text) =>
    h(
      "button.held",
      {
        key: text,
        class: store.pressed === text && "down",
        disabled: !action,
        onclick: (event) => tap(event, text),
      },
      capital(text),
    );
  // Throwing a card away takes two taps, so that a slip of the thumb can't do it.
  const mode = (which) =>
    h(
      "button.button",
      {
        "aria-pressed": store.mode === which,
        disabled: !may(which),
        onclick: () => update({ mode: store.mode === which ? null : which }),
      },
      t(`phone.${which}`),
    );
  return [
    h(
      "div.hand",
      { role: "group", "aria-label": t("phone.hand"), class: store.mode && "shedding" },
      own.hand.map(card),
      own.own_play && h("p.held.face-down", capital(own.own_play), h("small", t("phone.face_down"))),
    ),
    game.offers.race && mode(may("discard") ? "discard" : "swap"),
  ];
}

export function characters({ own }) {
  const chooses = own.actions.includes("eliminate");
  const one = ([text, owner]) =>
    h(
      "button.held",
      {
        key: text,
        class: owner && "gone",
        disabled: !chooses || owner !== null,
        onclick: () => act("eliminate", { text }),
      },
      h("span", capital(text)),
      (owner || text === own.own_play) && h("small", owner ? name(owner) : t("phone.yours")),
    );
  return h("div.hand.shown", { role: "group", "aria-label": t("cards.table") }, own.table.map(one));
}
