// Set-up: four steps in any order, with the start button always at hand.

import { openDialog, sheet, whenDialogCloses } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { send } from "../link.js";
import { button, icon, progress } from "../parts.js";
import { historyButton, visit } from "../results/history.js";
import { store, update } from "../store.js";
import { top } from "../top.js";
import { deckWarning } from "./deck.js";
import { gameStep } from "./game.js";
import { languageSwitch } from "./languages.js";
import { optionsStep } from "./options.js";
import { playersStep, sendNames } from "./players.js";
import { soundStep } from "./sound.js";

const STEPS = { players: playersStep, game: gameStep, options: optionsStep, sound: soundStep };
const ORDER = Object.keys(STEPS);

export function setupView(lobby) {
  const { step } = store;
  const focus = { tabindex: -1, "data-first": step !== "players" };
  return h(
    "div.view.setup",
    { key: step },
    top(
      "voiceref",
      h("nav.steps", { "aria-label": t("setup.steps") }, ORDER.map(stepButton)),
      historyButton(),
    ),
    h(
      "main.step",
      h("header", h("h1", focus, t(`${step}.title`)), step === "players" && languageSwitch()),
      STEPS[step](lobby),
    ),
    footer(lobby),
  );
}

function goTo(step) {
  sendNames("add");
  if (step === store.step) return;
  visit({ step });
  update({ step });
}

/** The browser's Back and Forward go through the steps that were visited. */
export function followSteps() {
  addEventListener("popstate", ({ state }) => state?.step && update({ step: state.step }));
}

function stepButton(step, index) {
  const attributes = { "aria-current": step === store.step ? "step" : null, onclick: () => goTo(step) };
  return h("button", attributes, h("span.token", { "aria-hidden": true }, index + 1), t(`${step}.step`));
}

function footer({ settings, seated, model, microphone, rules, deck }) {
  const next = ORDER[ORDER.indexOf(store.step) + 1];
  const game = store.games[settings.game];
  return h(
    "footer.launch",
    h(
      "div.summary",
      h("h2", t("setup.summary", { game: game.title, count: seated.length })),
      (settings.deaf || (microphone.problem && !microphone.hears)) && h("p.quiet", t("setup.by_hand")),
      store.step !== "options" && deckWarning(deck),
      model.progress && h("p.quiet.clipped", model.progress.doing),
      progress(model.progress),
    ),
    button("large", () => teach(game.title, rules), icon("speaker"), t("setup.teach")),
    next && button("large", () => goTo(next), t("setup.next"), icon("next")),
    button("large tomato", () => sendNames("start"), icon("play"), t("setup.start")),
  );
}

function teach(title, rules) {
  send("sound_check", { what: "rules" });
  openDialog(() => !store.game && sheet(title, "rules", h("p", rules)));
  whenDialogCloses(() => send("sound_check", { what: null }));
}
