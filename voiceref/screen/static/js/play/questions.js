// Whatever holds the game up: a pause, a vote, or one of the referee's questions.

import { h } from "../dom.js";
import { capital, t } from "../labels.js";
import { button, familyHue, fitted, keycap, times } from "../parts.js";
import { phoneOf } from "../phones/table.js";
import { store } from "../store.js";
import { askCount, playerButtons } from "./asking.js";
import { clock, twins } from "./call.js";
import { commandButton, order } from "./commands.js";

const COUNTS_OFFERED = 9;
const QUESTIONS = { paused, vote, whose, repeat, end, confirm, first, count, variant };

export function question(game) {
  const asked = game.question.awaited ?? game.question;
  const { kind } = asked;
  const [title, ...content] = QUESTIONS[kind](asked, game);
  return h(
    "section.panel.question",
    { key: kind, class: `asks-${kind}`, role: "group", "aria-label": title },
    h("header", fitted(title), clock(game)),
    content,
    game.question.awaited && h("p.unanswered", t("question.paused_unanswered")),
  );
}

function yesOrNo(yes, no, [yesLook, noLook] = ["mint", "tomato"]) {
  return h(
    "div.answers",
    commandButton("yes", { look: `huge ${yesLook}`, label: t(yes) }),
    commandButton("no", { look: `huge ${noLook}`, label: t(no) }),
  );
}

const note = (text) => fitted(text, "note");
const claim = (players) => playerButtons(players, (player) => order("seat", { player }));

function paused({ cause }) {
  const resume = commandButton("resume", { look: "huge mint", picture: "play" });
  return [t("question.paused"), note(t(`question.paused_${cause}`)), h("div.answers", resume)];
}

function vote({ about, count, opinion, casting }, { players, voted }) {
  const title = about ? t("question.vote", { about: capital(about) }) : t("question.vote_on_card");
  const byPhone = voted.length > 0 || players.some(({ name }) => phoneOf(name));
  const invitation = casting ? "vote_note_casting" : byPhone ? "vote_note_phones" : "vote_note";
  return [
    title,
    voted.length ? note(t("question.vote_count", count)) : !opinion && note(t(`question.${invitation}`)),
    opinion && fitted(opinion, "note opinion"),
    byPhone && raisedHand(players.map(({ name }) => name).filter((name) => !voted.includes(name))),
    yesOrNo("question.stands", "question.rejected"),
    h("div.row.deciding", commandButton("decide")),
  ];
}

/** The vote of the next player who has no phone at hand, which adds to the phones' ballots. */
function raisedHand(unvoted) {
  const player = unvoted.find((name) => phoneOf(name) !== "connected");
  const one = (name, look) => button(look, () => order(name, { player }), t(`question.${name}`));
  return (
    player &&
    h(
      "div.row.raised",
      fitted(t("question.hand_of", { player })),
      one("hand_for", "mint"),
      one("hand_against", "tomato"),
    )
  );
}

function whose({ object }, { players }) {
  return [t("question.whose", { object: capital(object ?? "") }), claim(players)];
}

function repeat(doubt) {
  return [
    t("question.repeat"),
    twins(doubt, "?"),
    yesOrNo("question.same", "question.different", ["tomato", "mint"]),
  ];
}

function confirm({ text }) {
  return [text, yesOrNo("commands.yes.name", "commands.no.name")];
}

function end() {
  return [
    t("question.end"),
    note(t("question.end_note")),
    yesOrNo("question.end_it", "question.play_on", ["tomato", "mint"]),
  ];
}

function first(_, { players }) {
  return [t("question.first"), claim(players)];
}

function count({ player }) {
  const one = (index) => {
    const onclick = () => order("set_count", { player, count: index + 1 });
    return h("button.button.huge", { onclick }, index + 1);
  };
  const more = button("large", () => askCount(player), t("question.more"));
  return [t("question.count", { player }), h("div.counts", times(COUNTS_OFFERED, one), more)];
}

function variant({ winner, player, choices }, { round }) {
  const one = (name, index) => {
    const { title, summary, family } = store.games[name];
    const attributes = {
      class: familyHue(family),
      "data-number": true,
      onclick: () => order("choose", { text: name }),
    };
    return h(
      "button.button.choice",
      attributes,
      h("b", title, keycap(index + 1)),
      fitted(summary, "summary"),
    );
  };
  return [
    t("question.round_won", { player: winner, round }),
    note(t(player === winner ? "question.variant" : "question.variant_by", { player })),
    h("div.choices", choices.map(one)),
  ];
}
