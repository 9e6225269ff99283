// The sheet behind "?": every command as a button, with its key and what to say instead.

import { sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { keycap } from "../parts.js";
import { store } from "../store.js";
import { commandAttributes, keyName, keyOf } from "./commands.js";

export function helpSheet() {
  if (!store.game) return null;
  const groups = new Set(Object.values(store.commands).flatMap((command) => command.group ?? []));
  const seats = h("p.seat-keys", keycap("1 … 9 0 - ="), t("help.seats"));
  return sheet(
    t("help.title"),
    "help",
    h("p.quiet", t("help.text")),
    h("div.groups", [...groups].map(group)),
    seats,
  );
}

function group(title) {
  const names = Object.keys(store.commands).filter((name) => store.commands[name].group === title);
  return h("section", h("h3.eyebrow", t(`help.${title}`)), names.map(line));
}

function line(name) {
  const words = [h("b", t(`commands.${name}.name`)), h("span.quiet", t(`commands.${name}.say`))];
  return h("button.command", commandAttributes(name), keycap(keyName(keyOf(name))), words);
}
