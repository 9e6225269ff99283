// The sheet behind "?": every command as a button, with its key and what to say instead; and the rules.

import { openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { button, icon, keycap } from "../parts.js";
import { store, update } from "../store.js";
import { commandAttributes, keyName, keyOf } from "./commands.js";
import { ruleSearch } from "./rules.js";

export function helpSheet() {
  if (!store.game) return null;
  const groups = new Set(Object.values(store.commands).flatMap((command) => command.group ?? []));
  const seats = h("p.seat-keys", keycap("1 … 9 0 - ="), t("help.seats"));
  return sheet(
    t("help.title"),
    "help",
    h("div.lead", h("p.quiet", t("help.text")), button("", lookUp, icon("list"), t("help.rules"))),
    h("div.groups", [...groups].map(group)),
    seats,
  );
}

function lookUp() {
  update({ sought: "" });
  openDialog(() => store.game && sheet(t("help.rules"), "lookup", ruleSearch()));
}

function group(title) {
  const names = Object.keys(store.commands).filter((name) => store.commands[name].group === title);
  return h("section", h("h3.eyebrow", t(`help.${title}`)), names.map(line));
}

function line(name) {
  const words = [h("b", t(`commands.${name}.name`)), h("span.quiet", t(`commands.${name}.say`))];
  return h("button.command", commandAttributes(name), keycap(keyName(keyOf(name))), words);
}
