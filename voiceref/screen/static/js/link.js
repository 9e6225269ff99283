// The line to the app. It is opened again whenever it drops, and the app then sends everything afresh.

import { notify } from "./notice.js";
import { store, update } from "./store.js";

const RETRY_MS = 1000;
const FLASH_MS = 350;

let socket;
let flashing;

export function connect() {
  socket = new WebSocket(`ws://${location.host}/live`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    update({ gone: true, dialog: null });
    setTimeout(connect, RETRY_MS);
  };
}

export function send(action, fields = {}) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: action, ...fields }));
}

export const choose = (changes) => send("choose", { changes });

function receive({ flash, notice, ...sections }) {
  if (store.language && sections.language && sections.language !== store.language) return location.reload();
  if (flash && store.game?.family !== "kto_z_kim") showFlash();
  if (notice) notify(notice);
  if ("game" in sections)
    Object.assign(sections, sections.game ? { history: null, step: "players" } : { showsNamed: false });
  update({ ...sections, gone: false });
}

// Rings in quick succession hold the light on; they never make it flicker.
function showFlash() {
  const { classList } = document.getElementById("flash");
  classList.add("on");
  clearTimeout(flashing);
  flashing = setTimeout(() => classList.remove("on"), FLASH_MS);
}
