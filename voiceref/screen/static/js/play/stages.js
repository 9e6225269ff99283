// What lies in the middle of the table, for each family of games.

import { h } from "../dom.js";
import { capital, t } from "../labels.js";
import { card, joiner } from "./cards.js";

const STAGES = { objecto, kalifiko, kto_z_kim: ktoZKim };

export function stage(game) {
  const [layout, ...cards] = STAGES[game.family](game);
  return h("section.cards", { class: layout, "aria-label": t("cards.table") }, cards);
}

function objecto({ deal, reversed, app_speaks, speaker }) {
  const [first, second] = deal.cards;
  if (!first) {
    const text = app_speaks ? "…" : t(`cards.${reversed ? "reads_reversed" : "reads"}`, { player: speaker });
    return ["single", card({ look: "sky blank", band: t("cards.speaker"), text })];
  }
  const fits = (text, look, band = "fits") =>
    card({ key: deal.number, look, band: t(`cards.${band}`), text, picture: deal.picture });
  if (!second) return ["single", fits(first, "gold", "think")];
  const not = card({ key: deal.number, look: "reversed", band: t("cards.not"), text: first });
  return [
    "pair",
    reversed ? not : fits(first, "tomato"),
    joiner(t(reversed ? "cards.but" : "cards.and")),
    fits(second, "sky"),
  ];
}

function kalifiko(game) {
  const { governing, reversed } = game;
  const rule = card({
    key: governing,
    look: `${reversed ? "reversed" : "gold"} ${governing ? "" : "blank"} minor`,
    band: t(reversed ? "cards.not" : "cards.fits"),
    text: governing ?? t("cards.turn_over"),
  });
  return game.governed
    ? ["trio", rule, object(game), qualifier(game)]
    : ["duo", object(game), qualifier(game)];
}

function object({ guess, deal, phase, speaker, app_speaks }) {
  const band = t("cards.object");
  if (guess)
    return card({ key: guess, look: "blank guess major", band: t("cards.guess"), text: `${guess}?` });
  // The old object is no longer to be played on once the next is called for.
  if (deal.object && phase !== "naming")
    return card({ key: deal.object, look: "mint major", band, text: deal.object });
  const text =
    speaker && (phase === "naming" || !app_speaks)
      ? t("cards.names", { player: speaker })
      : t("cards.name_one");
  return card({ look: "mint blank major", band, text });
}

function qualifier({ qualifier: played, guess }) {
  if (!played || guess) return card({ look: "sky blank minor", band: t("cards.qualifier"), text: "?" });
  const band = played.rejected ? t("cards.rejected") : (played.player ?? t("cards.qualifier"));
  return card({
    key: played.number,
    look: `sky minor ${played.rejected ? "struck" : ""}`,
    band,
    text: played.text || "?",
  });
}

function ktoZKim({ deal, speaker, round, app_speaks, discarded, last_round }) {
  const [challenge] = deal.cards;
  const arguing = discarded.length > 0;
  const text =
    challenge ??
    (app_speaks ? "…" : t(arguing ? "cards.argue" : "cards.reads_challenge", { player: speaker }));
  const look = challenge ? "lilac" : "lilac blank";
  return [
    "duo",
    card({ key: deal.number, look, band: t("cards.challenge", { round }), text }),
    last_round && !arguing ? roundWinner(last_round) : out(discarded),
  ];
}

/** The next round begins at once, so the last one's winner stays up until its first discard. */
export function roundWinner({ round, player, character }) {
  const text = character ? `${player}\n(${capital(character)})` : player;
  return card({
    key: `won ${round}`,
    look: "gold out",
    band: t("cards.round_to", { round }),
    text,
    asWritten: true,
  });
}

function out(discarded) {
  const text = discarded.join("\n") || t("cards.nobody_out");
  const look = discarded.length ? "pink out" : "pink out blank minor";
  return card({ look, band: t("cards.out"), text, asWritten: true });
}
