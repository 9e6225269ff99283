// A card may hold one word or two hundred letters. Its type is as large as its box allows.

const STEP = 0.9;
const SMALLEST_WHOLE_WORDS = 0.4;
const SMALLEST = 0.15;

const fitted = new WeakMap();

export function fitAll() {
  for (const box of document.querySelectorAll(".fit")) {
    const shape = [box.clientWidth, box.clientHeight, box.className, box.textContent].join();
    if (fitted.get(box) !== shape) fit(box);
    fitted.set(box, shape);
  }
}

function fit(box) {
  const text = box.firstChild;
  for (let scale = 1; scale > SMALLEST; scale *= STEP) {
    text.style.fontSize = `${scale}em`;
    text.style.overflowWrap = scale < SMALLEST_WHOLE_WORDS ? "break-word" : "normal";
    if (text.scrollWidth <= box.clientWidth + 1 && text.offsetHeight <= box.clientHeight + 1) return;
  }
}
