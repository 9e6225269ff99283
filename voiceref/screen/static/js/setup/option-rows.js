// The rows of options that set-up and a game in play share.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { button, name as playerName, select } from "../parts.js";

const TIMES_S = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 45, 60];

export const seconds = (count) => [count, t("seconds", { count })];

const words = (name) => h("span", h("b", t(`${name}.name`)), h("span.quiet", t(`${name}.text`)));

export const buttonRow = (name, onclick) =>
  h("div.option", words(`options.${name}`), button("", onclick, t(`options.${name}.button`)));

export const option = (name, control) => h("label.option", words(`options.${name}`), control);

export function toggle(name, checked, onturn) {
  const onchange = ({ target }) => onturn(target.checked);
  return option(name, h("input.switch", { type: "checkbox", role: "switch", checked, onchange }));
}

/** A button for each player, which is down if they have extra time. */
export function extraTime(players, chosen, onturn) {
  const one = (player) => {
    const on = chosen.includes(player);
    const attributes = { type: "button", "aria-pressed": on, onclick: () => onturn(player, !on) };
    return h("button.button", { ...attributes, class: on && "mint" }, playerName(player));
  };
  return h(
    "div.option.extra-time",
    { role: "group", "aria-label": t("options.extra_time.name") },
    words("options.extra_time"),
    h("div.who", players.map(one)),
  );
}

/** A row for each of `times`, which maps a name to its seconds. */
export function timeRows(times, onpick) {
  return Object.entries(times).map(([name, now]) => {
    const offered = [...new Set([...TIMES_S, now])].sort((a, b) => a - b).map(seconds);
    return option(
      `time_${name}`,
      select(t(`options.time_${name}.name`), now, offered, (picked) => onpick(name, picked)),
    );
  });
}
