// The scoreboard, and the named objects.

import { h } from "../dom.js";
import { sorted, t } from "../labels.js";
import { fittedName, icon, seatHue, times, token } from "../parts.js";
import { phoneMarks } from "../phones/table.js";
import { pressSeat } from "./commands.js";

const MOST_PIPS = 6;
const MOST_CROWNS = 3;
const SIZES = [
  [3, "few"],
  [4, "four"],
  [6, "some"],
  [Infinity, "many"],
];

export function seats(game) {
  const size = SIZES.find(([most]) => game.players.length <= most)[1];
  return h(
    "aside.scores",
    { "aria-label": t("seats.title") },
    h(
      "ol.seats",
      { class: size },
      game.players.map((player, seat) => h("li", seatButton(player, seat, game))),
    ),
    h("p.quiet.seat-note", game.seat_means && t(`seats.${game.seat_means}`)),
  );
}

function seatButton(player, seat, game) {
  const look = [seatHue(seat), player.role && `is-${player.role}`, player.out && "is-out"];
  const cards = [player.cards, h("span.unseen", t("seats.cards", { count: player.cards }))];
  // Where the players hold their cards, rounds are all that there is to count.
  const count = game.offers.cards ? cards : crowns(player.rounds_won);
  const marks = [
    game.offers.target && pips(player.cards, game.cards_to_win),
    game.offers.target && crowns(player.rounds_won),
    game.tournament && h("span.points", t("seats.points", { count: player.points })),
    ...phoneMarks(player.name, game),
    player.role && h("span.role", t(`roles.${player.role}`)),
  ];
  if (!marks.some(Boolean)) look.push("unmarked");
  return h(
    "button.seat",
    { class: look, "aria-disabled": !game.seat_means, onclick: () => pressSeat(player.name) },
    token(seat),
    fittedName(player.name, "who"),
    h("span.marks", marks),
    h("b.count", { key: player.cards, class: count === cards && !player.cards && "none" }, count),
  );
}

function pips(held, wanted) {
  const pip = (index) => h("i", { class: index < held && "held" });
  return wanted <= MOST_PIPS && h("span.pips", { "aria-hidden": true }, times(wanted, pip));
}

export function crowns(count) {
  const pictures = count > MOST_CROWNS ? [icon("crown"), count] : times(count, () => icon("crown"));
  return (
    count > 0 && h("span.crowns", { role: "img", "aria-label": t("seats.rounds_won", { count }) }, pictures)
  );
}

/** A question with many buttons needs the whole stage. */
export const hasRoomForNamed = ({ question }) =>
  !question || (["repeat", "vote", "paused"].includes(question.kind) && !question.awaited);

export function namedObjects(named, title) {
  const chips = sorted(named).map((object) => h("li", object));
  return h(
    "aside.panel.named",
    h("h2", title),
    named.length ? h("ul.chips", { tabindex: 0, "aria-label": title }, chips) : h("p.quiet", t("named.none")),
  );
}
