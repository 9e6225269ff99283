// A game in play.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { times } from "../parts.js";
import { characterStage } from "../phones/table.js";
import { store } from "../store.js";
import { top } from "../top.js";
import { call } from "./call.js";
import { commandButton } from "./commands.js";
import { question } from "./questions.js";
import { hasRoomForNamed, namedObjects, seats } from "./seats.js";
import { settingsButton } from "./settings.js";
import { stage } from "./stages.js";
import { arriving, listening, talk } from "./talk.js";

const MOST_DOTS = 5;
// The table needs to see the cards to settle these.
const BESIDE_THE_CARDS = ["vote", "whose", "repeat"];

export function playView(game) {
  const { title } = store.games[game.variant];
  const showsCards =
    !game.question || BESIDE_THE_CARDS.includes((game.question.awaited ?? game.question).kind);
  const named =
    store.showsNamed &&
    hasRoomForNamed(game) &&
    namedObjects(game.named, t("named.title", { count: game.named.length }));
  return h(
    "div.view.play",
    { key: "play" },
    top(
      [h("h1", { tabindex: -1, "data-first": true }, title), rounds(game)],
      null,
      listening(game),
      tools(game),
    ),
    h(
      "main.table",
      h(
        "div.centre",
        h(
          "div.stage",
          { class: game.question && (showsCards ? "shared" : "taken") },
          showsCards && (characterStage(game) ?? stage(game)),
          game.question ? question(game) : call(game),
        ),
        named,
        talk(),
        h(
          "nav.at-hand",
          { "aria-label": t("play.commands") },
          atHand(game.offers).map((name) => commandButton(name)),
          namedButton(game),
        ),
      ),
      h("div.side", seats(game), arriving(store.lobby.model)),
    ),
  );
}

function rounds({ round, rounds }) {
  const dot = (index) => h("i", { class: index < round && "reached" });
  return h("p.rounds", rounds <= MOST_DOTS && times(rounds, dot), t("play.round", { round, rounds }));
}

function tools({ possible }) {
  const paused = possible.includes("resume");
  return [
    commandButton("undo", { picture: "undo" }),
    commandButton(paused ? "resume" : "pause", { picture: paused ? "play" : "pause" }),
    settingsButton(),
    commandButton("help"),
  ];
}

function atHand({ race, target }) {
  if (!race) return ["type", "win_round", "skip", "again"];
  const scoring = target ? ["give_point", "skip", "hint"] : ["win_round", "skip"];
  return ["type", "challenge", "correct", ...scoring];
}

function namedButton({ offers }) {
  return (
    offers.race && commandButton("show_named", { label: t("named.button"), "aria-pressed": store.showsNamed })
  );
}
