// This seat's cards, and the characters that are on the table.

import { h } from "../js/dom.js";
import { capital, t } from "../js/labels.js";
import { fitted } from "../js/parts.js";
import { act, press } from "./link.js";
import { store, update } from "./store.js";

/** As many columns as keep the cards about as wide as a card is. */
function laidOut(look, label, cards) {
  const attributes = {
    role: "group",
    "aria-label": t(label),
    class: look,
    "--upright": cards.length > 10 ? 3 : 2,
    "--sideways": Math.max(2, Math.ceil(Math.sqrt(cards.length))),
  };
  return h("div.hand", attributes, cards);
}

export function hand({ game, own }) {
  const may = (action) => own.actions.includes(action);
  const action = store.mode ?? (may("play") ? "play" : null);
  const tap = (event, text) => {
    if (action === "play" && game.offers.race) return press("play", event, text);
    act(action, { text });
    if (!may("keep") || game.phase === "open") update({ mode: null }); // Between rounds, several may go.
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
      fitted(capital(text)),
    );
  const played =
    own.own_play && h("p.held.face-down", fitted(capital(own.own_play)), h("small", t("phone.face_down")));
  return laidOut(store.mode && "shedding", "phone.hand", [...own.hand.map(card), played].filter(Boolean));
}

/** What can be done with a Kalifiko hand, besides playing from it. */
export function handButtons({ game, own }) {
  const may = (action) => own.actions.includes(action);
  // Throwing a card away takes two taps, so that a slip of the thumb can't do it.
  const mode = (which) => {
    const onclick = () => update({ mode: store.mode === which ? null : which });
    return h(
      "button.button",
      { key: which, "aria-pressed": store.mode === which, onclick },
      t(`phone.${which}`),
    );
  };
  const keep = (look, label) => h("button.button", { class: look, onclick: () => act("keep") }, t(label));
  return [
    may("swap") && mode("swap"),
    may("discard") && mode("discard"),
    may("keep") &&
      !may("choose") &&
      (game.phase === "open" ? keep("", "phone.pass") : keep("mint", "phone.ready")),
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
      fitted(capital(text)),
      (owner || text === own.own_play) && h("small.clipped", owner ? h("bdi", owner) : t("phone.yours")),
    );
  return laidOut("shown", "cards.table", own.table.map(one));
}
