// A game: what is on the table above, and what this seat can do below, where the thumb is.

import { h } from "../js/dom.js";
import { t } from "../js/labels.js";
import { bellPicture, button, fitted, fittedName, icon, iconButton, seatHue, token } from "../js/parts.js";
import { ruleSearch } from "../js/play/rules.js";
import { roundWinner, stage } from "../js/play/stages.js";
import { answerBox } from "./answer.js";
import { characters, hand, handButtons } from "./hand.js";
import { seatOf } from "./joining.js";
import { act, press } from "./link.js";
import { asked, news } from "./news.js";
import { store, update } from "./store.js";

const SAID_ALOUD = ["whose", "repeat", "end", "confirm", "first", "count"];

export function playView(view) {
  const { game, player, said } = view;
  const seat = seatOf(view, player);
  const [look, text] = news(view);
  const ownName = h("button.own-seat", { onclick: () => update({ aside: "leaving" }) }, fittedName(player));
  const help = { "aria-label": t("help.rules"), onclick: () => update({ aside: "rules", sought: "" }) };
  return h(
    "main.phone.playing",
    { key: "play", class: seatHue(seat) },
    h(
      "div.seen",
      h("header", token(seat), h("h1", ownName), score(game, game.players[seat]), h("button.ask", help, "?")),
      onTheTable(game),
      h("p.news", { role: "status", class: look }, fitted(text)),
      h("p.said", { role: "log" }, said),
    ),
    h("div.reach", controls(view), h("div.deeds", deeds(view))),
  );
}

export function rulesView() {
  const [field, answers] = ruleSearch();
  const back = iconButton("back", t("phone.stay"), () => update({ aside: null }));
  return h("main.lookup", { key: "rules" }, h("div.entry", back, field), answers);
}

function onTheTable(game) {
  if (game.end) return game.last_round?.character && h("section.cards", roundWinner(game.last_round));
  return (
    !["variant", "first", "count"].includes(asked(game)?.kind) && game.phase !== "discarding" && stage(game)
  );
}

function deeds(view) {
  const { game, own } = view;
  const challenge = { disabled: !own.actions.includes("challenge"), onclick: () => act("challenge") };
  const withHand = game.has_hands && game.offers.race ? handButtons(view) : [];
  const showsChallenge =
    game.offers.race && !(challenge.disabled && (game.question || game.end || withHand.some(Boolean)));
  const pass = own.actions.includes("pass") && button("", () => act("pass"), t("phone.pass"));
  return [pass, withHand, showsChallenge && h("button.button.challenge", challenge, t("phone.challenge"))];
}

function score({ offers, round, rounds }, { cards, rounds_won }) {
  const count = (picture, number, label) =>
    h("b.score", { role: "img", "aria-label": t(label, { count: number }) }, icon(picture), number);
  return [
    h("span.quiet", { "aria-label": t("play.round", { round, rounds }) }, `${round}/${rounds}`),
    offers.cards && count("deck", cards, "phone.cards_won"),
    offers.rounds && count("crown", rounds_won, "phone.rounds_won"),
  ];
}

function controls(view) {
  const { game, own } = view;
  const may = (action) => own.actions.includes(action);
  if (may("vote")) return ballot(view);
  if (may("answer")) return answerBox(view);
  if (game.end) return h("div.trophy", game.end.winners.includes(view.player) && icon("crown"));
  if (SAID_ALOUD.includes(asked(game)?.kind)) return h("p.quiet.aside", t("phone.answer_aloud"));
  if (own.table.length) return characters(view);
  if (game.has_hands) return [hand(view), may("choose") && variants(asked(game))];
  if (may("choose")) return variants(asked(game));
  return game.offers.race ? buzzer(may("ring")) : h("p.quiet.aside", t("phone.not_needed"));
}

function buzzer(armed) {
  const attributes = {
    "aria-label": t("phone.buzz"),
    class: store.pressed && "down",
    disabled: !armed,
    onpointerdown: (event) => armed && press("ring", event),
    onclick: (event) => event.detail === 0 && press("ring", event), // a keyboard, or a screen reader
  };
  return h("button.buzzer", attributes, bellPicture());
}

function ballot({ own, game }) {
  const choice = (stands, look, picture, label) =>
    h(
      "button.button.huge",
      { class: look, "aria-pressed": own.ballot === stands, onclick: () => act("vote", { stands }) },
      icon(picture),
      t(label),
    );
  return h(
    "div.ballot",
    { class: own.ballot !== null && "cast" },
    asked(game)?.opinion && h("p.opinion", asked(game).opinion),
    choice(true, "mint", "yes", "question.stands"),
    choice(false, "tomato", "no", "question.rejected"),
    h("p.quiet", t("question.vote_count", asked(game).count)),
  );
}

function variants({ choices }) {
  const one = (text) => button("", () => act("choose", { text }), t(`titles.${text}`));
  return h("div.choices.paired.variants", choices.map(one));
}
