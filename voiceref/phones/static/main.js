// Picks the phone's view, and draws it whenever anything changes.

import { h, patch } from "../js/dom.js";
import { fitAll } from "../js/fit.js";
import { t } from "../js/labels.js";
import { codeView, connectingView, elsewhereView, seatsView, waitingView } from "./joining.js";
import { connect, hasWayIn, reconnectOnWaking } from "./link.js";
import { playView } from "./play.js";
import { onChange, store } from "./store.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function page({ view, dismissed }) {
  if (dismissed === "opened_elsewhere") return elsewhereView();
  if (dismissed || !hasWayIn()) return codeView(dismissed);
  if (!view) return connectingView();
  if (!view.player) return seatsView(view);
  return view.game ? playView(view) : waitingView(view);
}

function draw() {
  const lost = store.view && !store.online;
  const notice = lost ? t("phone.reconnecting") : store.notice;
  const root = document.getElementById("page");
  document.documentElement.dataset.theme = store.view?.theme ?? (prefersDark.matches ? "dark" : "light");
  root.inert = Boolean(lost);
  patch(root, page(store));
  patch(document.getElementById("notice"), notice && h("p.panel", notice));
  fitAll();
}

onChange(draw);
addEventListener("resize", draw);
prefersDark.addEventListener("change", draw);
await document.fonts.load("800 1em Bricolage", "aŁ"); // Type is fitted by measuring it.
draw();
reconnectOnWaking();
if (hasWayIn()) connect();
