// The bar at the top of every view.

import { h } from "./dom.js";
import { t } from "./labels.js";
import { choose } from "./link.js";
import { bellPicture, iconButton } from "./parts.js";
import { phonesButton } from "./phones/panel.js";
import { store } from "./store.js";

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

const usualTheme = () => (prefersDark.matches ? "dark" : "light");
export const theme = () => store.lobby?.settings.theme ?? usualTheme();

export function top(title, middle, ...tools) {
  const other = theme() === "dark" ? "light" : "dark";
  const swap = () => choose({ theme: other === usualTheme() ? null : other });
  return h(
    "header.top",
    h("div.brand", bellPicture(), h("div", title)),
    middle,
    h("div.tools", phonesButton(), tools, iconButton("contrast", t(`theme.${other}`), swap)),
  );
}
