// The way to a seat, and the wait for the game.

import { h } from "../js/dom.js";
import { t } from "../js/labels.js";
import { bellPicture, button, fitted, fittedName, seatHue, submitted, token, warning } from "../js/parts.js";
import { code, connect, send } from "./link.js";
import { update } from "./store.js";

const sheet = (key, title, ...content) =>
  h(
    "main.phone.plain",
    { key, class: key },
    h("header", bellPicture(), h("h1", title)),
    h("div.reach", content),
  );

export const seatOf = ({ seats }, player) => seats.findIndex((seat) => seat.name === player);

export const connectingView = () =>
  sheet("connecting", t("phone.connecting"), h("p.quiet", t("phone.same_network")));

export const elsewhereView = () =>
  sheet("elsewhere", t("phone.opened_elsewhere"), button("large mint", connect, t("phone.play_here")));

export function codeView(why) {
  const field = { "aria-label": t("phone.code"), autocapitalize: "characters", autocomplete: "off" };
  const go = (typed) => location.assign(`/${typed.toUpperCase()}`);
  return sheet(
    "code",
    t("phone.enter_code"),
    why && (code || why !== "wrong_code") && warning(t(`phone.${why}`)),
    h(
      "form.entry",
      { onsubmit: submitted(go) },
      h("input.field.large", { ...field, required: true, pattern: "\\s*[A-Za-z0-9]{6}\\s*" }),
      h("button.button.large.mint", t("phone.join")),
    ),
  );
}

export function seatsView({ seats, may_add, longest }) {
  const seat = ({ name: player, taken }, place) =>
    h(
      "button.button.large.free-seat",
      { key: player, disabled: taken, onclick: () => send("sit", { player }) },
      token(place),
      fittedName(player),
    );
  const field = { "aria-label": t("phone.your_name"), placeholder: t("phone.your_name"), required: true };
  return sheet(
    "seats",
    t("phone.who_are_you"),
    h("div.choices", { class: seats.length > 3 && "paired" }, seats.map(seat)),
    may_add
      ? h(
          "form.entry",
          { onsubmit: submitted((player) => send("sit", { player })) },
          h("input.field.large", { ...field, maxlength: longest.name, autocomplete: "given-name" }),
          h("button.button.large.mint", t("phone.join")),
        )
      : h("p.quiet", t("phone.no_seat")),
  );
}

const standButton = () => button("", () => send("stand"), t("phone.not_me"));

export const leavingView = ({ player }) =>
  sheet(
    "leaving",
    t("phone.leave_seat", { player }),
    standButton(),
    button("large mint", () => update({ aside: null }), t("phone.stay")),
  );

export function waitingView(view) {
  return sheet(
    "waiting",
    t("phone.seated"),
    h("p.panel.own-name", { class: seatHue(seatOf(view, view.player)) }, fitted(view.player)),
    h("p.quiet", t("phone.wait_for_start")),
    standButton(),
  );
}
