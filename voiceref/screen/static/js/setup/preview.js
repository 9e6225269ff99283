// Every card of the host's deck, any of which can be struck out.

import { openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { send } from "../link.js";
import { iconButton } from "../parts.js";
import { store } from "../store.js";

const ON_A_PAGE = 200;

export async function previewDeck() {
  showPage(await (await fetch("deck.json")).json(), 0);
}

function showPage(cards, first) {
  const last = Math.min(first + ON_A_PAGE, cards.length);
  const turn = (picture, label, to) => iconButton(picture, label, () => showPage(cards, to));
  const content = ({ struck }) => [
    h("p.quiet", t("deck.strike")),
    h(
      "ul.chips.preview",
      { key: first },
      cards
        .slice(first, last)
        .map((text, index) => card(text, first + index, struck.includes(first + index))),
    ),
    cards.length > ON_A_PAGE &&
      h(
        "div.row",
        h("p", t("deck.page", { first: first + 1, last, count: cards.length })),
        first > 0 && turn("back", t("back"), first - ON_A_PAGE),
        last < cards.length && turn("next", t("setup.next"), last),
      ),
  ];
  openDialog(
    () => !store.game && store.lobby.deck && sheet(store.lobby.deck.name, "", content(store.lobby.deck)),
  );
}

function card(text, place, struck) {
  const onclick = () => send("strike", { card: place, struck: !struck });
  return h("li", h("button", { "aria-pressed": struck, onclick }, text));
}
