// The language switch. Each language goes by its own name, and the browser's comes first.

import { h } from "../dom.js";
import { capital, t } from "../labels.js";
import { choose } from "../link.js";
import { store } from "../store.js";

export function languageSwitch() {
  const wanted = [...navigator.languages.map((tag) => tag.split("-")[0]), ...store.languages];
  const codes = [...new Set(wanted)].filter((code) => store.languages.includes(code));
  return (
    codes.length > 1 &&
    h("div.row.languages", { role: "group", "aria-label": t("setup.language") }, codes.map(one))
  );
}

function one(code) {
  const attributes = {
    lang: code,
    "aria-pressed": code === store.language,
    onclick: () => choose({ language: code }),
  };
  return h("button.button", attributes, capital(new Intl.DisplayNames(code, { type: "language" }).of(code)));
}
