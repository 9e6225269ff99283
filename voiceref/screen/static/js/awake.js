// Nobody touches the laptop during a game, so it would go dark. Browsers drop the lock when a tab is hidden.

let wanted = false;
let lock = null;

export function keepAwake(stillWanted) {
  wanted = stillWanted;
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

// Safari grants the lock only after a gesture, and any browser may take it back.
async function askAgain() {
  const asked = lock;
  const held = await asked;
  if (lock === asked && (!held || held.released)) {
    lock = null;
    keepAwake(wanted);
  }
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, askAgain, { capture: true });
