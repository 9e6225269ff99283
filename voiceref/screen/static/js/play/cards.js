// The cards on the table.

import { h } from "../dom.js";
import { capital, t } from "../labels.js";
import { fitted, icon } from "../parts.js";

/** `look` is a hue, with "reversed" for a card that must not fit, or "blank" for one that is awaited. */
export function card({ key, look, band, text, picture, asWritten }) {
  const reversed = look.includes("reversed");
  return h(
    "article.card",
    { key, class: look },
    h("p.band", reversed ? [icon("not"), fitted(band), icon("not")] : h("span.name", band)),
    h(
      "div.face",
      { class: picture && "pictured" },
      picture && fitted(picture, "picture"),
      fitted(asWritten ? text : capital(text), "words"),
    ),
  );
}

export const joiner = (word) => h("p.joiner", word);

export function showcase(first, second) {
  const one = (text, look) => card({ look, band: t("cards.fits"), text });
  return h(
    "div.cards.pair",
    { "aria-hidden": true },
    one(first, "tomato"),
    joiner(t("cards.and")),
    one(second, "sky"),
  );
}
