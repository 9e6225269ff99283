// Past games, and who has won the most.

import { h } from "../dom.js";
import { moment, t, together } from "../labels.js";
import { notify } from "../notice.js";
import { bellPicture, button, icon, name, seatHue } from "../parts.js";
import { store, update } from "../store.js";
import { top } from "../top.js";

const PAST_GAMES = "past games";

export const historyButton = () => button("", open, t("history.title"));

async function open() {
  const reply = await fetch("history.json");
  if (!reply.ok) return notify(await reply.text());
  update({ history: await reply.json() });
  if (history.state !== PAST_GAMES) visit(PAST_GAMES);
}

/** Go on in the browser's history, so that Back returns to the step that is showing. */
export function visit(place) {
  history.replaceState({ step: store.step }, "");
  history.pushState(place, "");
}

/** The browser's Back and Forward leave and reopen the past games. */
export function followBrowserHistory() {
  addEventListener("popstate", ({ state }) => (state === PAST_GAMES ? open() : update({ history: null })));
}

export function historyView({ players, games }) {
  const back = button("", () => history.back(), icon("back"), t("back"));
  const csv =
    games.length > 0 &&
    h("a.button.mint", { href: "history.csv", download: true }, icon("download"), t("history.export"));
  const heading = h(
    "h1",
    { tabindex: -1, "data-first": true },
    t(games.length ? "history.title" : "history.none"),
  );
  return h(
    "div.view.history",
    { key: "history" },
    top("voiceref", null, csv, back),
    games.length
      ? h("main.step", heading, h("div.ledger", wins(players), list(games)))
      : h("main.middle", bellPicture(), heading, h("p", t("history.none_text"))),
  );
}

function wins(players) {
  const most = Math.max(1, ...players.map((player) => player.wins));
  const line = ({ name: player, wins, games }, index) =>
    h(
      "li",
      name(player),
      h("div.bar", { class: seatHue(index), "--part": wins / most }),
      h("b", wins),
      h("span.quiet", t("history.of_games", { count: games })),
    );
  return h(
    "section.panel.wins",
    h("h2", icon("crown"), t("history.wins")),
    h("ol", { tabindex: 0 }, players.map(line)),
  );
}

function list(games) {
  const seat = (player) => (player.left ? `${player.name} (${t("end.left")})` : player.name);
  const line = ({ began, game, standings, winners, outcome }) =>
    h(
      "li",
      h("b", store.games[game].title),
      winners.length
        ? h("b.champion", icon("crown"), name(together(winners)))
        : h("span.quiet.champion", t(outcome === "unfinished" ? "history.unfinished" : `end.${outcome}`)),
      h("span.quiet", moment(began)),
      h("span.quiet.name", together(standings.map(seat))),
    );
  return h(
    "section.panel.past",
    h("h2", icon("list"), t("history.games")),
    h("ol", { tabindex: 0 }, games.map(line)),
  );
}
