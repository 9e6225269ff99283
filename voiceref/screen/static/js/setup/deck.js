// The host's own deck: picked, or dropped anywhere on the page.

import { closeDialog, openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { choose, send } from "../link.js";
import { notify } from "../notice.js";
import { button, icon, name, select, warning, withChosen } from "../parts.js";
import { store, update } from "../store.js";
import { sendNames } from "./players.js";
import { previewDeck } from "./preview.js";

/** Why the host's deck would not be played as they expect, if so. */
export function deckWarning(deck) {
  if (deck?.use === "unused") return warning(t("deck.unused"));
  return warning(deck?.other_kinds);
}

export function deckPanel({ deck, shelf }) {
  const names = withChosen([["", t("deck.built_in")], ...shelf.map((each) => [each, each])], deck?.name);
  const pick = (name) => send("pick_deck", { name });
  return h(
    "aside.panel.deck",
    h("h2", icon("deck"), deck ? name(deck.name) : t("deck.built_in")),
    names.length > 1 && select(t("deck.shelf"), deck?.name ?? "", names, pick),
    h("p.quiet", { role: "status" }, deck ? size(deck) : t("deck.text")),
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
        button("", () => askToRemove(deck.name), t("deck.remove")),
      ),
  );
}

function size({ count, objects }) {
  return [t("deck.count", { count }), objects > 0 && ` · ${t("deck.objects", { count: objects })}`];
}

function askToRemove(name) {
  const remove = () => {
    closeDialog();
    send("remove_deck", { name });
  };
  const choices = h(
    "div.row",
    button("large tomato", remove, t("deck.remove")),
    button("large", closeDialog, t("back")),
  );
  openDialog(() => !store.game && sheet(t("deck.remove_ask", { name }), "low", choices));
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
