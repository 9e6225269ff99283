// The end of a game: winner, standings, highlights and the evening's objects.

import { h } from "../dom.js";
import { decimal, t, together } from "../labels.js";
import { send } from "../link.js";
import { button, fitted, fittedName, icon, seatHue, times } from "../parts.js";
import { commandButton, isPossible } from "../play/commands.js";
import { crowns, namedObjects } from "../play/seats.js";
import { captions } from "../play/talk.js";
import { store } from "../store.js";
import { top } from "../top.js";
import { historyButton } from "./history.js";

const CONFETTI = 28;
const MOST_WINNERS_NAMED = 3;

export function endView(game) {
  const { end, named } = game;
  const tools = [
    isPossible("challenge") && commandButton("challenge"),
    commandButton("undo", { picture: "undo" }),
    commandButton("help"),
  ];
  const objects = named.length > 0 && namedObjects(named, t("end.objects", { count: named.length }));
  return h(
    "div.view.end",
    { key: "end" },
    top(store.games[end.game].title, null, tools, historyButton()),
    h("main.finale", h("div.honours", winner(end), highlights(end), objects), standings(game)),
    h(
      "footer.launch",
      captions(),
      button("large", () => send("leave"), t("end.new_game")),
      button("large tomato", () => send("rematch"), icon("repeat"), t("end.rematch")),
    ),
  );
}

function winner({ winners, outcome }) {
  const count = winners.length;
  const label = outcome !== "won" ? outcome : count > MOST_WINNERS_NAMED ? "many_win" : "wins";
  return h(
    "section.winner",
    { class: outcome !== "won" && "drawn" },
    outcome === "won" && [h("div.confetti", times(CONFETTI, piece)), icon("crown")],
    h(
      "h1",
      { tabindex: -1, "data-first": true },
      fitted(t(`end.${label}`, { count, names: together(winners) })),
    ),
  );
}

// Multiples of irrational numbers scatter evenly, and the same way at every redraw.
function piece(index) {
  return h("i", {
    class: seatHue(index),
    "--x": (index * 0.618) % 1,
    "--y": (index * 0.414) % 1,
    "--turn": (index * 0.732) % 1,
  });
}

function highlights({ quickest, most_repeats: repeats, most_objects: objects }) {
  const one = (kind, picture, hue, { player, ...values }) =>
    h(
      "li.panel",
      { class: hue },
      h("p.eyebrow", icon(picture), t(`end.${kind}`)),
      fittedName(player),
      h("p.clipped", t(`end.${kind}_text`, values)),
    );
  const found = [
    quickest &&
      one("quickest", "bolt", "sky", {
        ...quickest,
        object: quickest.said ?? quickest.object,
        seconds: decimal(quickest.seconds),
      }),
    objects && one("most_objects", "list", "mint", objects),
    repeats && one("most_repeats", "repeat", "pink", repeats),
  ].filter(Boolean);
  return found.length > 0 && h("ul.highlights", found);
}

function standings({ end }) {
  const score = (player) => {
    if (player.cards !== null) return t("end.cards", { count: player.cards });
    return player.points === null ? crowns(player.rounds_won) : t("seats.points", { count: player.points });
  };
  const line = (player) =>
    h(
      "li",
      h("span.token", { class: player.place === 1 && end.outcome === "won" && "gold" }, player.place ?? "–"),
      fittedName(player.name),
      player.left && h("span.role", t("end.left")),
      h("span.score", score(player)),
    );
  return h(
    "section.panel.standings",
    { class: end.standings.length > 6 && "many" },
    h("h2", t("end.standings")),
    h("ol", end.standings.map(line)),
    end.tie_break && h("p.quiet", t(`end.tie_${end.tie_break}`)),
  );
}
