// The banner under the cards: the bell, the clock, and the referee's last call or what comes next.

import { h } from "../dom.js";
import { capital, hasBell, t } from "../labels.js";
import { bellPicture, fitted, icon, keycap } from "../parts.js";
import { invitationWithHands } from "../phones/table.js";
import { store } from "../store.js";
import { commandAttributes, commandButton } from "./commands.js";
import { hasTimer, timerButton } from "./timer.js";

export function call(game) {
  const { key, look, content } = banner(game);
  return h(
    "section.call",
    game.offers.race && hasBell() && !takesTurns(game) && bell(),
    h("div.banner", { key, class: look }, content),
    game.up && commandButton("pass"),
    hasTimer(game) && timerButton(game, clockFace),
  );
}

const takesTurns = ({ settings, offers }) => settings.turns && offers.turns;

function bell() {
  const label = h("span.unseen", t("commands.ring.name"));
  return h("button.bell", commandAttributes("ring"), bellPicture(), label, keycap(t("space")));
}

/** The seconds left, in a ring that runs down. At zero the app may still be making out what was said. */
export function clock({ wait_s: whole }) {
  return whole !== null && clockFace(store.pulse.seconds_left ?? whole, whole);
}

function clockFace(left, whole) {
  const label = t("call.seconds_left", { count: left });
  return h(
    "p.clock",
    { role: "timer", "aria-label": label, "--part": Math.min(1, left / whole) },
    h("b", left || "…"),
  );
}

function banner(game) {
  const { verdict, banner: called } = game;
  const isTimed = game.ring || game.up;
  if (called.kind !== "verdict") {
    const look = isTimed ? "gold" : called.kind === "chooses" ? "lilac" : "idle";
    const text = invitationWithHands(game) ?? t(`call.${called.kind}`, called);
    return { key: look, look, content: [fitted(text), isTimed && clock(game)] };
  }
  const key = `${verdict.number} ${verdict.kind}`;
  if (verdict.kind === "repeat")
    return {
      key,
      look: verdict.cards === null ? "sky" : "tomato",
      content: [repeat(verdict), isTimed && clock(game)],
    };
  const won = verdict.kind === "won";
  const word = fitted(capital(verdict.object ?? t("call.a_card")), won ? "start" : "start struck");
  const outcome = t(`call.${verdict.kind}`, verdict);
  return {
    key,
    look: won ? "mint" : "pink",
    content: [icon(won ? "yes" : "no"), word, fitted(outcome, "end")],
  };
}

function repeat(verdict) {
  const title = t(verdict.cards === null ? "call.had_it" : "call.repeat");
  const cost =
    verdict.cards > 0 && t(verdict.player ? `call.${store.game.family}_cost` : "call.draw", verdict);
  return [h("div.ruling", fitted(title, "start"), cost && fitted(cost, "start cost")), twins(verdict, "=")];
}

/** An object beside the earlier one that it repeats, or may. */
export function twins({ object, earlier }, sign) {
  const twin = (word, when) => h("div.twin", fitted(capital(word)), fitted(when, "when"));
  if (!earlier) return h("div.twins", twin(object, t("call.now")));
  const when = t(earlier.player ? "call.earlier_by" : "call.earlier", earlier);
  return h("div.twins", twin(object, t("call.now")), h("b", sign), twin(earlier.object, when));
}
