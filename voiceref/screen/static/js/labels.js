// Every word of the page's own is in the language's screen.toml.

const labels = await (await fetch("labels.json")).json();
const language = (document.documentElement.lang = labels.language);
const plurals = new Intl.PluralRules(language);

/** t("play.round", { round: 2 }). A label with plural forms picks one by `count`. */
export function t(path, values = {}) {
  let label = path.split(".").reduce((group, name) => group?.[name], labels);
  if (label === undefined) throw new Error(`There is no label ${path}`);
  if (label.other) label = label[plurals.select(values.count)] ?? label.other;
  return label.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const together = (names) => new Intl.ListFormat(language).format(names);
export const decimal = (number) => number.toLocaleString(language, { maximumFractionDigits: 1 });
export const capital = (text) => text.replace(/^./u, (first) => first.toLocaleUpperCase(language));
export const moment = (iso) => new Date(iso).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
