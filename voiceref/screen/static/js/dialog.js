// The one dialog. `store.dialog` is a function that draws its content, or null.

import { h, patch } from "./dom.js";
import { t } from "./labels.js";
import { iconButton } from "./parts.js";
import { store, update } from "./store.js";

const element = document.getElementById("dialog");

let whenDismissed;

/** `ondismiss` is called if the dialog is closed without an answer. */
export function openDialog(dialog, ondismiss) {
  whenDismissed = ondismiss;
  update({ dialog });
}

export const closeDialog = () => openDialog(null);
export const whenDialogCloses = (action) => element.addEventListener("close", action, { once: true });

function dismiss() {
  whenDismissed?.();
  closeDialog();
}

element.oncancel = dismiss;
// A stray click beside the dialog must not lose what was typed.
element.onmousedown = (event) => {
  if (event.target !== element) return;
  event.preventDefault();
  if (!element.querySelector("input")?.value) dismiss();
};

export function drawDialog() {
  const content = store.dialog?.();
  if (!content) store.dialog = null;
  const before = element.firstChild;
  patch(element, content);
  element.className = content?.attributes.class.replace("sheet", "").replace(/\S+/g, "for-$&") ?? "";
  if (Boolean(content) !== element.hasAttribute("open")) setOpen(Boolean(content));
  if (!content) return;
  if (element.firstChild !== before) {
    const first = element.querySelector("input") ?? element.querySelector("h2");
    first.focus();
    if (first.dataset.begun) first.setSelectionRange(first.value.length, first.value.length);
    else first.select?.();
  }
}

function setOpen(open) {
  if (element.showModal) return open ? element.showModal() : element.close();
  element.toggleAttribute("open", open); // Safari has <dialog> only from 15.4.
  if (!open) element.dispatchEvent(new Event("close"));
}

export function sheet(title, look, ...content) {
  return h(
    "div.sheet",
    { key: title, class: look },
    h("header", h("h2", { id: "dialog-title", tabindex: -1 }, title), iconButton("no", t("close"), dismiss)),
    content,
  );
}
