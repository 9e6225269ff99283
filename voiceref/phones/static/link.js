// The line to the laptop. It is opened again whenever it drops or goes quiet, and the whole view comes afresh.

import { t } from "../js/labels.js";
import { notify, store, update } from "./store.js";

const RETRY_MS = 1000;
const SILENCE_MS = 4000; // The laptop pings every second.
const TOUCH_MS = 40; // An event that seems older has a clock that slept differently from the page's.
const RACE_MS = 1000; // A press that has changed nothing by then has lost.

export const code = location.pathname.slice(1);

let socket;
let timer;
let racing;
// Where storage is blocked, the seat lasts as long as the page does.
let token = stored((storage) => storage.getItem("seat")) ?? "";

function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function connect() {
  hangUp();
  socket = new WebSocket(`ws://${location.host}/seat`);
  socket.onopen = () => send("hello", { code, token });
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => retryIn(RETRY_MS);
  timer = setTimeout(retryIn, SILENCE_MS, 0);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

function retryIn(milliseconds) {
  hangUp();
  timer = setTimeout(connect, milliseconds);
  update({ online: false });
}

export const hasWayIn = () => Boolean(code || token);

// A locked phone's socket may be dead and still look open.
export function reconnectOnWaking() {
  const wake = () => hasWayIn() && !document.hidden && store.dismissed !== "wrong_code" && connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
}

export function send(kind, fields = {}) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: kind, ...fields }));
}

export const act = (action, fields) => send("act", { action, seen: store.view.at, ...fields });

/** Enter the race, as of the moment of the touch. */
export function press(action, event, text = "") {
  if (store.pressed) return;
  const touched = Math.max(event.timeStamp, performance.now() - TOUCH_MS);
  act(action, { text, at: touched / 1000 });
  navigator.vibrate?.(30);
  update({ pressed: text || action });
  clearTimeout(racing);
  racing = setTimeout(() => update({ pressed: null }), RACE_MS);
}

function receive(message) {
  clearTimeout(timer);
  timer = setTimeout(retryIn, SILENCE_MS, 0);
  if ("ping" in message) return send("pong", { number: message.ping, at: performance.now() / 1000 });
  if (message.rules) update({ rules: message.rules });
  if (message.view) return show(message.view);
  if (message.notice) return notify(message.notice);
  if (message.token) {
    token = message.token;
    stored((storage) => storage.setItem("seat", token));
  }
  if (message.dismissed) {
    hangUp();
    update({ dismissed: message.dismissed, view: null });
  }
}

const isCalledOn = ({ own }) => ["vote", "answer"].some((action) => own?.actions.includes(action));

function show(view) {
  if (view.language !== t("code")) return location.reload();
  const mode = view.own?.actions.includes(store.mode) ? store.mode : null;
  const { game, own } = view;
  const isSpent =
    game?.deal.number !== store.draft?.deal || (store.draft?.sent && !own.actions.includes("answer"));
  const staysAside = game && !(store.aside === "rules" && isCalledOn(view) && !isCalledOn(store.view));
  update({ draft: isSpent ? null : store.draft, aside: staysAside ? store.aside : null });
  update({ view, mode, seat_keys: view.seat_keys, online: true, dismissed: null, pressed: null });
}
