// What the views draw. The app sends the first group; the second is this tab's own.

export const store = {
  language: null,
  languages: null,
  games: null,
  commands: null,
  seat_keys: null,
  limits: null,
  lobby: null,
  game: null,
  rules: [],
  talk: null,
  pulse: null,

  gone: false,
  step: "players",
  names: "", // typed, and not yet seated
  history: null,
  dialog: null,
  notice: null,
  refusal: false, // the notice is about the last action
  showsNamed: false,
  sought: "", // among the rules
};

let draw;
let due = false;

export function onChange(callback) {
  draw = callback;
}

export function update(changes) {
  Object.assign(store, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}
