// The games that were left unfinished, each with its scores.

import { closeDialog, openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { moment, t } from "../labels.js";
import { send } from "../link.js";
import { button, familyHue, icon, name } from "../parts.js";
import { crowns } from "../play/seats.js";
import { store } from "../store.js";

export function unfinishedGames(games) {
  return h(
    "aside.unfinished",
    h("h2.eyebrow", t(games.length > 1 ? "resume.several" : "resume.title")),
    h("ol", games.map(one)),
  );
}

function one(saved) {
  const { title, family } = store.games[saved.game];
  return h(
    "li.panel.resume",
    { key: saved.name, class: familyHue(family) },
    h("h3", title),
    account(saved),
    h(
      "div.row",
      button("", () => send("resume", { game: saved.name }), icon("play"), t("resume.go")),
      button("", () => askToDiscard(saved), t("resume.discard")),
    ),
  );
}

function account({ round, rounds, began, players, scores, game }) {
  const showsRounds = store.games[game].offers.rounds;
  const score = ([cards, won], seat) =>
    h("li", name(players[seat]), cards !== null && h("b", cards), showsRounds && crowns(won));
  return [h("p", t("play.round", { round, rounds }), " · ", moment(began)), h("ul.tally", scores.map(score))];
}

function askToDiscard(saved) {
  const discard = () => {
    closeDialog();
    send("discard", { game: saved.name });
  };
  const content = () => [
    h("h3", store.games[saved.game].title),
    account(saved),
    h("p.quiet", t("resume.discard_note")),
    h(
      "div.row",
      button("large tomato", discard, t("resume.discard")),
      button("large", closeDialog, t("resume.keep")),
    ),
  ];
  openDialog(() => !store.game && sheet(t("resume.discard_ask"), "", content()));
}
