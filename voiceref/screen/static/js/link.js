// The line to the app. It is opened again whenever it drops, and the app then sends everything afresh.

import { aim, noteGame } from "./aim.js";
import { useLabels } from "./labels.js";
import { notify } from "./notice.js";
import { store, update } from "./store.js";

const RETRY_MS = 1000;
const FLASH_MS = 350;

let socket;
let flashing;
let lastNotice; // of the app's, which it words again when the language changes

export function connect() {
  socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/[^/]*$/, "live")}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    update({ gone: true, dialog: null });
    setTimeout(connect, RETRY_MS);
  };
}

export function send(action, fields = {}) {
  if (store.refusal) notify(null);
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: action, at: aim(), ...fields }));
}

export const choose = (changes) => send("choose", { changes });

function receive({ flash, notice, reworded, refusal, unseated, labels, ...sections }) {
  if (labels) useLabels(labels);
  if (labels && store.notice) notify(store.notice === lastNotice ? reworded : null, store.refusal);
  lastNotice = notice ?? reworded ?? lastNotice;
  if ("game" in sections) noteGame(sections.game);
  if (unseated) update({ names: [unseated, store.names].filter(Boolean).join(", "), step: "players" });
  if (flash && store.game?.offers.race !== false) showFlash();
  if (notice) notify(notice, refusal);
  if ("game" in sections)
    Object.assign(sections, sections.game ? { history: null, step: "players" } : { showsNamed: false });
  update({ ...sections, gone: false });
}

// Rings in quick succession hold the light on; they never make it flicker.
export function showFlash() {
  const { classList } = document.getElementById("flash");
  classList.add("on");
  clearTimeout(flashing);
  flashing = setTimeout(() => classList.remove("on"), FLASH_MS);
}
