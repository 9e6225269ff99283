// Picks the view, and draws it whenever anything changes.

import { followAim } from "./aim.js";
import { keepAwake } from "./awake.js";
import { drawDialog } from "./dialog.js";
import { patch } from "./dom.js";
import { fitAll } from "./fit.js";
import { loadWords } from "./labels.js";
import { connect } from "./link.js";
import { noticeView } from "./notice.js";
import { inviteGuests } from "./phones/panel.js";
import { listenToKeys } from "./play/keys.js";
import { playView } from "./play/view.js";
import { endView } from "./results/end.js";
import { followBrowserHistory, historyView } from "./results/history.js";
import { takeDroppedDecks } from "./setup/deck.js";
import { followSteps, setupView } from "./setup/view.js";
import { onChange, store, update } from "./store.js";
import { prefersDark, theme } from "./top.js";
import { goneView, startingView } from "./waiting.js";

const page = document.getElementById("page");
const notice = document.getElementById("notice");
let shown;

function view() {
  if (store.gone) return goneView(store.lobby);
  if (!store.lobby) return null;
  if (store.history) return historyView(store.history);
  if (store.game) return store.game.end ? endView(store.game) : playView(store.game);
  return store.lobby.starting ? startingView(store.lobby) : setupView(store.lobby);
}

function draw() {
  const wanted = view();
  document.documentElement.dataset.theme = theme();
  patch(page, wanted);
  notice.className = page.querySelector(".setup") ? "over-heading" : "";
  patch(notice, wanted?.attributes.key !== "play" && noticeView(store.notice));
  if (shown !== wanted?.attributes.key) {
    shown = wanted?.attributes.key;
    scrollTo(0, 0);
    page.querySelector("[data-first]")?.focus({ preventScroll: true });
  }
  inviteGuests();
  drawDialog();
  fitAll();
  keepAwake(!store.gone);
}

loadWords().then(() => {
  onChange(draw);
  const redraw = () => update({});
  addEventListener("resize", redraw);
  document.addEventListener("visibilitychange", redraw);
  prefersDark.addEventListener("change", redraw);
  followAim();
  followBrowserHistory();
  followSteps();
  listenToKeys();
  takeDroppedDecks();
  connect();
});
