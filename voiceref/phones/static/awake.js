// Plain HTTP has no wake lock, but a phone stays on while it plays a film: here, ten seconds of silent black.
// Safari counts only one that is on the page, has a sound track, and is neither muted nor looped.

const REWIND_AT_S = 5;

const film = Object.assign(document.createElement("video"), { src: "phone/awake.mp4", playsInline: true });
let isWanted = false;

export function stayAwake(wanted) {
  isWanted = wanted;
  if (!wanted) film.pause();
  else if (film.paused) film.play().catch(() => {}); // It is refused until a tap, which tries again.
}

film.setAttribute("aria-hidden", "true");
film.style.cssText = "position: fixed; left: 0; bottom: 0; width: 1px; height: 1px; pointer-events: none";
film.addEventListener("timeupdate", () => film.currentTime > REWIND_AT_S && (film.currentTime = 0));
document.body.append(film);
// The tap that takes a seat comes before the seat, so any tap starts it.
addEventListener(
  "click",
  () =>
    film.play().then(
      () => stayAwake(isWanted),
      () => {},
    ),
  true,
);
