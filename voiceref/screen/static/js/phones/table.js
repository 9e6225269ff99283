// What phones add to the table: marks on the seats, and the characters that were played face down.

import { h } from "../dom.js";
import { capital, t } from "../labels.js";
import { fitted, icon, name } from "../parts.js";
import { card } from "../play/cards.js";
import { store } from "../store.js";

const MOST_IN_A_ROW = 4;

/** "connected", "away" or nothing. A name is never an object's key: "constructor" would find something. */
export const phoneOf = (player) => new Map(store.lobby.phones?.seats).get(player);

export function phoneMarks(player, { hands, voted }) {
  const status = phoneOf(player);
  const held = new Map(hands?.held).get(player);
  const mark = (look, label, ...content) =>
    h("span.phone-mark", { class: look, role: "img", "aria-label": label, title: label }, content);
  const hasPlayed = hands?.played.includes(player) && !hands.table.length;
  return [
    status && mark(`is-${status}`, t(`phones.${status}`), icon("phone")),
    held !== undefined && mark("in-hand", t("phones.held", { count: held }), icon("deck"), held),
    (voted.includes(player) || hasPlayed) &&
      mark("done", t(hasPlayed ? "phones.played" : "phones.voted"), icon("yes")),
  ];
}

/** The challenge and the shown characters, or null if none is shown. */
export function characterStage({ hands, deal, round }) {
  if (!hands?.table.length) return null;
  const count = hands.table.length;
  const columns = Math.min(Math.ceil(Math.sqrt(count)), MOST_IN_A_ROW);
  const character = ([text, owner]) =>
    h("li", { key: text, class: owner && "gone" }, fitted(capital(text)), owner && h("small", name(owner)));
  const text = deal.cards[0] ?? t("cards.argue");
  return h(
    "section.cards.line-up",
    { "aria-label": t("cards.table") },
    card({ key: deal.number, look: "lilac minor", band: t("cards.challenge", { round }), text }),
    h(
      "ul.characters",
      { "aria-label": t("phones.characters"), "--columns": columns },
      hands.table.map(character),
    ),
  );
}

/** What the banner asks for when the cards are on the phones, if that differs. */
export function invitationWithHands({ hands, offers, phase }) {
  if (!hands || phase !== "open" || hands.table.length) return null;
  return t(offers.race ? "phones.tap_a_card" : "phones.send_a_character");
}
