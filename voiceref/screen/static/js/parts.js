// Small parts that several views share.

import { h } from "./dom.js";
import { t } from "./labels.js";
import { store } from "./store.js";

const HUES = ["tomato", "sky", "mint", "gold", "lilac", "pink"];
const FAMILY_HUES = { objecto: "tomato", kalifiko: "mint", kto_z_kim: "lilac" };

export const seatHue = (seat) => HUES[seat % HUES.length];
export const familyHue = (family) => FAMILY_HUES[family];
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const icon = (name) =>
  h(
    "svg.icon",
    { class: name === "crown" && name, "aria-hidden": true },
    h("use", { href: `icons.svg#${name}` }),
  );
export const bellPicture = () => h("img", { src: "bell.svg", alt: "" });
/** A seat's counter, which bears its key. */
export const token = (seat) =>
  h("span.token", { class: seatHue(seat), "aria-hidden": true }, store.seat_keys[seat]);
export const keycap = (key) => h("kbd", { "aria-hidden": true }, key);
export const warning = (text) => text && h("p.warning", icon("warning"), text);

/** A player's name, which can't turn the text around it right to left. */
export const name = (player) => h("bdi.name", player);

/** A name that wraps and shrinks to fit its row. */
export const fittedName = (player, look) => fitted(h("bdi", player), ["fitted-name", look].join(" "));

/** Text that shrinks until it fits its box. */
export const fitted = (text, look) => h("span.fit", { class: look }, h("span", text));

export function button(look, onclick, ...content) {
  return h("button.button", { type: "button", class: look, onclick }, content);
}

export function iconButton(picture, label, onclick) {
  return h(
    "button.button.square",
    { type: "button", "aria-label": label, title: label, onclick },
    icon(picture),
  );
}

export function meter(level, bars) {
  const lit = Math.round(level * bars);
  const reading = { role: "meter", "aria-label": t("level"), "aria-valuenow": Math.round(100 * level) };
  return h(
    "span.meter",
    reading,
    times(bars, (bar) => h("i", { class: bar < lit && "lit" })),
  );
}

/** The bar of a download, if that is how far it is. */
export function progress(coming) {
  if (coming?.part == null) return null;
  const { part, doing: label } = coming;
  const reading = { role: "progressbar", "aria-label": label, "aria-valuenow": Math.round(100 * part) };
  return h("div.bar.mint", { ...reading, "--part": part });
}

/** `options` are [value, label] pairs, and a value may be any JSON. */
export function select(label, value, options, onpick) {
  const onchange = ({ target }) => onpick(JSON.parse(target.value));
  return h(
    "select.field",
    { "aria-label": label, value: JSON.stringify(value), onchange },
    options.map(([option, text]) => h("option", { value: JSON.stringify(option) }, text)),
  );
}

/** What was chosen stays in its list, though it may not be plugged in, installed or offered now. */
export function withChosen(options, chosen) {
  return !chosen || options.some(([name]) => name === chosen) ? options : [...options, [chosen, chosen]];
}

export function submitted(action) {
  return (event) => {
    event.preventDefault();
    const field = event.target.querySelector("input");
    action(field.value.trim());
    field.value = "";
  };
}
