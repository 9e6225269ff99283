// The host's own deck: picked, or dropped anywhere on the page.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { choose, send } from "../link.js";
import { notify } from "../notice.js";
import { button, icon, name, warning } from "../parts.js";
import { store, update } from "../store.js";
import { sendNames } from "./players.js";
import { previewDeck } from "./preview.js";

/** Why the host's deck would not be played as they expect, if so. */
export function deckWarning(deck) {
  if (deck?.use === "unused") return warning(t("deck.unused"));
  return deck?.now_read_as && warning(t(`deck.now_${deck.now_read_as}`));
}

export function deckPanel(deck) {
  return h(
    "aside.panel.deck",
    h("h2", icon("deck"), deck ? name(deck.name) : t("deck.built_in")),
    h("p.quiet", { role: "status" }, deck ? t("deck.count", { count: deck.count }) : t("deck.text")),
    deck && h("div", { role: "status" }, deckWarning(deck) || h("p.quiet", t(`deck.${deck.use}`))),
    deck &&
      h(
        "ul.chips",
        deck.cards.map((card) => h("li.clipped", card)),
      ),
    deck?.notes.length > 0 &&
      h(
        "ul.notes",
        { tabindex: 0 },
        deck.notes.map((note) => h("li", note)),
      ),
    h(
      "label.drop",
      h("b", t("deck.drop")),
      !deck && h("span.quiet", t("deck.formats")),
      h("input.unseen", { type: "file", onchange: picked }),
    ),
    deck &&
      h(
        "div.row",
        deck.use === "unused" && button("mint", () => choose({ speaker: "app" }), t("deck.let_app_read")),
        button("", previewDeck, t("deck.see_all")),
        button("", () => send("built_in_deck"), t("deck.forget")),
      ),
  );
}

export function takeDroppedDecks() {
  const hover = (over) => document.body.classList.toggle("dropping", over);
  addEventListener("dragleave", () => hover(false));
  addEventListener("dragover", (event) => {
    event.preventDefault(); // Or the browser would leave the game to show the file.
    hover(!store.game);
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    hover(false);
    if (!store.game) upload(event.dataTransfer.files[0]);
  });
}

async function picked({ target }) {
  await upload(target.files[0]);
  target.value = ""; // The same file, mended, may be picked again.
}

async function upload(file) {
  if (!file) return;
  sendNames("add");
  update({ step: "options", history: null });
  const most = store.limits.upload;
  if (file.size > most) return notify(t("deck.too_large", { name: file.name, megabytes: most / 1e6 }));
  try {
    const reply = await fetch(`deck?${new URLSearchParams({ name: file.name })}`, {
      method: "POST",
      body: file,
    });
    notify(reply.ok ? null : await reply.text());
  } catch {
    notify(t("deck.unreadable", { name: file.name }));
  }
}
