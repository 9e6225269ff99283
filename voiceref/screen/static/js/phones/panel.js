// The phones' dialog: their switches, the way in, and who has one.

import { closeDialog, openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t, together } from "../labels.js";
import { choose, send } from "../link.js";
import { icon, iconButton, name, select, times, token, warning } from "../parts.js";
import { store } from "../store.js";
import { phoneOf } from "./table.js";

const QUIET_ZONE = 4; // modules of white round a QR code
const CAUSES = 4;

let invited = false; // in this game
let byItself = false; // whether the open dialog was the page's idea

const players = () => store.game?.players.map((player) => player.name) ?? store.lobby.settings.players;
const phoneless = () => players().filter((player) => !phoneOf(player));

export function phonesButton() {
  const phones = store.lobby?.phones;
  if (!phones && (store.game || !store.lobby || store.lobby.starting)) return null;
  const connected = players().filter((player) => phoneOf(player) === "connected").length;
  const attributes = {
    "aria-label": t("phones.title"),
    title: t("phones.title"),
    onclick: () => open(false),
  };
  const count = phones && `${connected}/${players().length}`;
  return h("button.button", attributes, icon("phone"), store.game ? null : t("phones.title"), " ", count);
}

function open(unasked) {
  byItself = unasked;
  openDialog(panel);
}

/** A game that lacks its phones opens on the QR code, which goes away once every seat has one. */
export function inviteGuests() {
  const { game, lobby, dialog } = store;
  if (!game || !lobby?.phones) {
    invited = false;
    return;
  }
  const lacking = phoneless().length;
  if (dialog === panel && byItself && !lacking) closeDialog();
  if (!invited && !dialog && (game.hands ? lacking : lacking === game.players.length)) open(true);
  invited = true;
}

function panel() {
  const { settings, phones } = store.lobby;
  const switches = !store.game && h("div.switches", toggle("phones"), phones && toggle("hands"));
  const needsAll = store.game ? store.game.hands : settings.hands;
  return sheet(
    t("phones.title"),
    phones ? "phones wide" : "phones",
    switches,
    phones &&
      h(
        "div.way-in",
        qr(phones.qr),
        h(
          "div",
          h("p.quiet", t("phones.scan")),
          h("p.address", phones.link.replace("http://", "")),
          h("ol.guests", players().map(guest)),
          !players().length && h("p.quiet", t("phones.nobody")),
          needsAll &&
            phoneless().length > 0 &&
            warning(t("phones.missing", { names: together(phoneless()) })),
          trouble(phones),
        ),
      ),
  );
}

function toggle(setting) {
  const onchange = ({ target }) => {
    const wanted = target.checked;
    target.checked = !wanted; // It moves when the app agrees.
    choose({ [setting]: wanted });
  };
  const checked = store.lobby.settings[setting];
  return h(
    "label.option",
    h("span", h("b", t(`phones.${setting}.name`)), h("span.quiet", t(`phones.${setting}.text`))),
    h("input.switch", { type: "checkbox", role: "switch", checked, onchange }),
  );
}

function qr(rows) {
  const square = (x, y) => `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z`;
  const d = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? square(x, y) : ""))).join("");
  const size = rows.length + 2 * QUIET_ZONE;
  return h(
    "svg.qr",
    { role: "img", "aria-label": t("phones.qr"), viewBox: `0 0 ${size} ${size}` },
    h("path", { d }),
  );
}

function guest(player, seat) {
  const status = phoneOf(player) ?? "none";
  const free = iconButton("no", t("phones.free", { player }), () => send("free_seat", { player }));
  return h(
    "li",
    { class: `is-${status}` },
    token(seat),
    h("span", name(player), h("small", t(`phones.${status}`))),
    status !== "none" && free,
  );
}

function trouble({ unreached, address, adapters }) {
  const options = adapters.map((adapter) => [adapter.address, `${adapter.address} (${adapter.name})`]);
  const others = options.filter(([other]) => other !== address);
  const all = others.length === options.length ? [[address, address], ...options] : options;
  return h(
    "details.trouble",
    { open: unreached },
    h("summary", t("phones.trouble")),
    h(
      "ul",
      times(CAUSES, (cause) => h("li", t(`phones.causes.${cause}`))),
    ),
    others.length > 0 &&
      select(t("phones.address"), address, all, (picked) => choose({ phone_address: picked })),
  );
}
