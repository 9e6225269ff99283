// A game: what is on the table above, and what this seat can do below, where the thumb is.

import { h } from "../js/dom.js";
import { capital, t, together } from "../js/labels.js";
import { bellPicture, button, icon, name, seatHue, submitted, token } from "../js/parts.js";
import { stage } from "../js/play/stages.js";
import { characters, hand, handNews } from "./hand.js";
import { seatOf, standButton } from "./joining.js";
import { act, press, send } from "./link.js";
import { store } from "./store.js";

const TYPING_MS = 1000;

let typed = -Infinity;

// A pause for want of a reply takes that reply too.
const asked = ({ question }) => question?.awaited ?? question;

export function playView(view) {
  const { game, own, player } = view;
  const seat = seatOf(view, player);
  const [look, text] = news(view);
  const showsCards = !["variant", "first"].includes(asked(game)?.kind) && !game.winners;
  return h(
    "main.phone.playing",
    { key: "play", class: seatHue(seat) },
    h("header", token(seat), h("h1", name(player)), score(game, game.players[seat])),
    showsCards && stage(game),
    h("p.news", { role: "status", class: look }, text),
    h("div.reach", controls(view)),
    game.offers.race &&
      h(
        "button.button.challenge",
        { disabled: !own.actions.includes("challenge"), onclick: () => act("challenge") },
        t("phone.challenge"),
      ),
  );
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

/** [look, text]: the one thing that this player needs to know now. */
function news(view) {
  const { game, own, player } = view;
  const { ring, verdict, winners } = game;
  const question = asked(game);
  const may = (action) => own.actions.includes(action);
  if (question?.kind === "paused") return ["", t("question.paused")];
  if (store.mode) return ["pink", t(`phone.tap_to_${store.mode}`)];
  if (question?.kind === "vote")
    return [
      "gold",
      question.about ? t("question.vote", { about: capital(question.about) }) : t("question.vote_on_card"),
    ];
  if (winners?.includes(player)) return ["gold", t("phone.you_win")];
  if (winners) return ["", t("phone.game_won", { names: together(winners) })];
  if (question?.kind === "variant")
    return may("choose") ? ["gold", t("phone.pick_a_game")] : ["", t("question.variant_by", question)];
  if (question?.kind === "first") return ["", t("question.first")];
  if (question) return ["", t("phone.listen")];
  if (may("answer")) return ["mint", t(`phone.${game.family}_first`)];
  if (ring) return ["", ring.player ? t("phone.was_first", ring) : t("phone.bell_was_first")];
  const withCards = game.has_hands && handNews(view);
  if (withCards) return withCards;
  if (verdict) return verdictNews(verdict);
  if (may("ring")) return ["", t("phone.buzz_now")];
  const { role } = game.players[seatOf(view, player)];
  if (!game.offers.race) return ["", t("call.chooses", { player: game.speaker })];
  return ["", role ? capital(t(`roles.${role}`)) : t("call.wait")];
}

function verdictNews(verdict) {
  const word = capital(verdict.object ?? t("call.a_card"));
  const look = { won: "mint", rejected: "pink", repeat: "tomato" }[verdict.kind];
  const kind = verdict.kind === "repeat" && verdict.cards === null ? "had_it" : verdict.kind;
  return [look, [word, " · ", t(`call.${kind}`, verdict)]];
}

function controls(view) {
  const { game, own } = view;
  const may = (action) => own.actions.includes(action);
  if (may("vote")) return ballot(view);
  if (may("answer")) return answerBox(view);
  if (game.winners)
    return [game.winners.includes(view.player) && h("div.trophy", icon("crown")), standButton(view)];
  if (own.table.length) return characters(view);
  if (game.has_hands) return [hand(view), may("choose") && variants(asked(game))];
  if (may("choose")) return variants(asked(game));
  return game.offers.race ? buzzer(may("ring")) : h("p.quiet", t("phone.not_needed"));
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

function answerBox({ longest }) {
  const oninput = ({ timeStamp }) => {
    if (timeStamp - typed < TYPING_MS) return;
    typed = timeStamp;
    send("typing");
  };
  const field = { "aria-label": t("phone.type_it"), placeholder: t("phone.type_it"), autocomplete: "off" };
  // It lies above where the buzzer was, so that the finger that is still on that can't open the keyboard.
  return h(
    "form.entry.answer",
    { onsubmit: submitted((text) => act("answer", { text })) },
    h("input.field.large", { ...field, maxlength: longest.answer, oninput, onfocus: oninput }),
    h("button.button.large.mint", t("phone.send")),
  );
}

function ballot({ own, seats }) {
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
    choice(true, "mint", "yes", "question.stands"),
    choice(false, "tomato", "no", "question.rejected"),
    h("p.quiet", t("phone.voted", { count: own.voted.length, all: seats.length })),
  );
}

function variants({ choices }) {
  const one = (text) => button("", () => act("choose", { text }), t(`titles.${text}`));
  return h("div.choices.paired.variants", choices.map(one));
}
