// The one thing that this player needs to know now.

import { capital, t, together } from "../js/labels.js";
import { seatOf } from "./joining.js";
import { store } from "./store.js";

// A pause for want of a reply takes that reply too.
export const asked = ({ question }) => question?.awaited ?? question;

/** [look, text] */
export function news(view) {
  const { game, own, player } = view;
  const { ring, verdict, end } = game;
  const question = asked(game);
  const may = (action) => own.actions.includes(action);
  const { role } = game.players[seatOf(view, player)];
  if (question?.kind === "paused") return ["", t("question.paused")];
  if (store.mode) return ["pink", t(`phone.tap_to_${store.mode}`)];
  if (end) return endNews(end, player);
  if (question) return questionNews(question, view, may);
  if (game.up === player) return ["mint", t("phone.your_turn")];
  if (may("answer")) return ["mint", t(`phone.${game.family}_first`)];
  if (game.up) return ["", t("phone.turn_of", { player: game.up })];
  if (ring) return ["", ring.player ? t("phone.was_first", ring) : t("phone.bell_was_first")];
  const withCards = game.has_hands && handNews(view, may, role);
  if (withCards) return withCards;
  if (verdict) return verdictNews(verdict);
  if (may("ring"))
    return store.draft?.text ? ["pink", t("phone.unsent", store.draft)] : ["", t("phone.buzz_now")];
  if (!game.offers.race) return ["", t("call.chooses", { player: game.speaker })];
  if (game.awaits_object && game.speaker)
    return game.speaker === player
      ? ["gold", t("phone.name_an_object")]
      : ["", t("call.next_object_by", { player: game.speaker })];
  if (game.awaits_object) return ["", t("call.next_object")];
  return ["", role ? capital(t(`roles.${role}`)) : t("call.wait")];
}

function endNews({ outcome, winners }, player) {
  if (outcome !== "won") return ["", t(`end.${outcome}`)];
  if (winners.includes(player)) return ["gold", t("phone.you_win")];
  return ["", t("phone.game_won", { names: together(winners) })];
}

function questionNews(question, { player }, may) {
  const { kind, about, object, earlier } = question;
  switch (kind) {
    case "vote":
      return ["gold", about ? t("question.vote", { about: capital(about) }) : t("question.vote_on_card")];
    case "variant":
      if (may("choose")) return ["gold", t("phone.pick_a_game")];
      return may("keep") ? ["gold", t("phone.keep_or_discard")] : ["", t("question.variant_by", question)];
    case "whose":
      return ["gold", t("question.whose", { object: capital(object ?? "") })];
    case "repeat":
      return [
        "gold",
        `${[object, earlier?.object].filter(Boolean).map(capital).join(" · ")}. ${t("question.repeat")}`,
      ];
    case "count":
      return [question.player === player ? "gold" : "", t("question.count", question)];
    default:
      return ["gold", question.text ?? t(`question.${kind}`)];
  }
}

function handNews({ game, own }, may, role) {
  if (role === "waits") return ["", t("phone.waits")];
  if (game.phase === "discarding")
    return may("keep") ? ["gold", t("phone.keep_or_discard")] : ["", t("phone.others_discard")];
  if (may("eliminate")) return ["gold", t("phone.tap_to_eliminate")];
  if (may("play")) return ["", t(`phone.${game.family}_play`)];
  if (own.table.length) return ["", t("call.chooses", { player: game.speaker })];
  if (own.own_play) return ["", t("phone.played", { count: own.played.length, all: game.players.length })];
  if (may("discard")) return ["gold", t("phone.may_discard")];
  if (game.phase === "open") return ["", t(role === "speaker" ? "phone.others_try" : "phone.passed")];
  return null;
}

function verdictNews(verdict) {
  const word = capital(verdict.object ?? t("call.a_card"));
  const look = { won: "mint", rejected: "pink", repeat: "tomato" }[verdict.kind];
  const kind = verdict.kind === "repeat" && verdict.cards === null ? "had_it" : verdict.kind;
  return [look, `${word} · ${t(`call.${kind}`, verdict)}`];
}
