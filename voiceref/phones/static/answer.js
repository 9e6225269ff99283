// The box for a typed answer. Its text stays until the answer is taken, or the cards change.

import { h } from "../js/dom.js";
import { t } from "../js/labels.js";
import { act, send } from "./link.js";
import { store, update } from "./store.js";

const TYPING_MS = 1000;

/** A guest who stops to think in mid-word is still answering. */
export function holdTimeWhileTyping() {
  const isTyping = () => store.draft?.text || document.activeElement.matches(".answer input");
  setInterval(() => store.view?.own?.actions.includes("answer") && isTyping() && send("typing"), TYPING_MS);
}

export function answerBox({ longest, game }) {
  const note = (text, sent) => update({ draft: { text, sent, deal: game.deal.number } });
  const onsubmit = (event) => {
    event.preventDefault();
    const text = store.draft?.text.trim();
    if (!text) return;
    act("answer", { text });
    note(text, true);
  };
  const field = {
    "aria-label": t("phone.type_it"),
    placeholder: t("phone.type_it"),
    autocomplete: "off",
    maxlength: longest.answer,
    value: store.draft?.text ?? "",
    oninput: ({ target }) => note(target.value, false),
  };
  // It lies above where the buzzer was, so that the finger that is still on that can't open the keyboard.
  return h(
    "form.entry.answer",
    { onsubmit },
    h("input.field.large", field),
    h("button.button.large.mint", t("phone.send")),
  );
}
