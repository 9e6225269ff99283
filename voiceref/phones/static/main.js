// Picks the phone's view, and draws it whenever anything changes.

import { h, patch } from "../js/dom.js";
import { fitAll } from "../js/fit.js";
import { loadWords, t } from "../js/labels.js";
import { followAim, noteButtons } from "./aim.js";
import { holdTimeWhileTyping } from "./answer.js";
import { stayAwake } from "./awake.js";
import { codeView, connectingView, elsewhereView, leavingView, seatsView, waitingView } from "./joining.js";
import { connect, hasWayIn, reconnectOnWaking } from "./link.js";
import { playView, rulesView } from "./play.js";
import { onChange, store } from "./store.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function page({ view, dismissed, aside }) {
  if (dismissed === "opened_elsewhere") return elsewhereView();
  if (dismissed || !hasWayIn()) return codeView(dismissed);
  if (!view) return connectingView();
  if (!view.player) return seatsView(view);
  if (!view.game) return waitingView(view);
  return ({ leaving: leavingView, rules: rulesView }[aside] ?? playView)(view);
}

function draw() {
  const lost = store.view && !store.online;
  const notice = lost ? t("phone.reconnecting") : store.notice;
  const root = document.getElementById("page");
  document.documentElement.dataset.theme = store.view?.theme ?? (prefersDark.matches ? "dark" : "light");
  root.classList.toggle("lost", Boolean(lost));
  noteButtons(store);
  stayAwake(Boolean(store.view?.player && !store.view.game?.end));
  patch(root, page(store));
  patch(document.getElementById("notice"), notice && h("p.panel", notice));
  fitAll();
}

loadWords().then(() => {
  onChange(draw);
  addEventListener("resize", draw);
  prefersDark.addEventListener("change", draw);
  draw();
  followAim();
  reconnectOnWaking();
  holdTimeWhileTyping();
  if (hasWayIn()) connect();
});
