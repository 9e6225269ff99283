// Every word of the page's own is in the language's screen.toml.

import { store } from "./store.js";

let labels, language, plurals;

export function useLabels(given) {
  labels = given;
  language = document.documentElement.lang = labels.language;
  plurals = new Intl.PluralRules(language);
}

/** Resolves when there are words to draw, and the type to measure them in. */
export const loadWords = () =>
  Promise.all([
    fetch("labels.json").then(async (reply) => useLabels(await reply.json())),
    document.fonts.load("800 1em Bricolage", "aŁ"),
  ]);

const find = (path) => path.split(".").reduce((group, name) => group?.[name], labels);
export const hasBell = () => store.game?.bell ?? !store.lobby?.settings.no_bell;

/** t("play.round", { round: 2 }). A label with plural forms picks one by `count`. */
export function t(path, values = {}) {
  let label = (!hasBell() && find(`${path}_no_bell`)) || find(path);
  if (label === undefined) throw new Error(`There is no label ${path}`);
  if (label.other) label = label[plurals.select(values.count)] ?? label.other;
  // French punctuation stays with its word.
  label = label.replace(/ (?=[:;?!»])/g, "\u00a0").replace(/« /g, "«\u00a0");
  return label.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const together = (names) => new Intl.ListFormat(language).format(names);
export const sorted = (words) => [...words].sort(new Intl.Collator(language).compare);
export const decimal = (number) => number.toLocaleString(language, { maximumFractionDigits: 1 });
export const capital = (text) => text.replace(/^./u, (first) => first.toLocaleUpperCase(language));
export const moment = (iso) =>
  new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
