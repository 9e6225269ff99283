// The answers that the referee gives about this game's rules, to read or to search.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { store, update } from "../store.js";

const STEM = 5; // letters, so that "repeated" finds "repeat"

export function ruleSearch() {
  const label = t("help.search");
  const oninput = ({ target }) => update({ sought: target.value });
  const found = matching(store.rules, store.sought);
  const entry = ({ question, answer }) => [h("dt", question), h("dd", answer)];
  return [
    h("input.field", {
      type: "search",
      "aria-label": label,
      placeholder: label,
      value: store.sought,
      oninput,
    }),
    found.length ? h("dl.rulebook", { tabindex: 0 }, found.map(entry)) : h("p.quiet", t("help.nothing")),
  ];
}

/** Best first. A word counts for more in a heading, and for less the more rules have it. */
function matching(rules, sought) {
  const stems = words(sought).flatMap((word) => (word.length > 2 ? word.slice(0, STEM) : []));
  if (!stems.length) return rules;
  const texts = rules.map((rule) => [rule.question, rule.answer, rule.other_words].map(words));
  const scores = rules.map(() => 0);
  for (const stem of stems) {
    const hits = texts.map((parts) => parts.filter((part) => part.some((w) => w.startsWith(stem))).length);
    hits.forEach((count, place) => (scores[place] += count && count / hits.filter(Boolean).length));
  }
  const places = [...scores.keys()].filter((place) => scores[place]);
  return places.sort((a, b) => scores[b] - scores[a]).map((place) => rules[place]);
}

function words(text) {
  const unaccented = text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return unaccented.toLowerCase().replace(/ł/g, "l").replace(/œ/g, "oe").match(/[a-z]+/g) ?? [];
}
