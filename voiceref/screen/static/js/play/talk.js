// What was heard, and captions of all that the referee says.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { noticeView } from "../notice.js";
import { icon, meter, progress } from "../parts.js";
import { store } from "../store.js";

const LONG = 90;
const VERY_LONG = 200;

function lengthLook() {
  const length = store.talk.said.reduce((sum, line) => sum + line.text.length, 0);
  return length > VERY_LONG ? "very-long" : length > LONG && "long";
}

export function captions() {
  const look = lengthLook();
  const lines = store.talk.said.map(({ number, text }) => h("span", { key: number }, text, " "));
  return h(
    "div.said",
    { class: look },
    icon("speaker"),
    h("p", { role: "log", "aria-label": t("talk.said"), tabindex: look && 0 }, lines),
  );
}

export function talk() {
  const { heard } = store.talk;
  return h(
    "section.talk",
    {
      class: [lengthLook() === "very-long" && "filled", store.notice && "noticed"].filter(Boolean).join(" "),
    },
    h("div.alert", { role: "alert" }, noticeView(store.notice)),
    h(
      "div.heard",
      icon("talk"),
      h("p", h("span.unseen", t("talk.heard")), heard && t("talk.quoted", { text: heard })),
    ),
    captions(),
  );
}

/** An optional model that is on its way. It joins the game by itself. */
export function arriving({ progress: coming }) {
  return coming && h("div.arriving", h("p.quiet.clipped", coming.doing), progress(coming));
}

export function listening({ question }) {
  const { listening, level } = store.pulse;
  const state = !listening
    ? "off"
    : question?.cause === "microphone"
      ? "lost"
      : question?.cause && !question.awaited
        ? "paused"
        : "on";
  const hears = state === "on" || state === "paused";
  return h(
    "p.listening",
    { class: `is-${state}` },
    icon(hears ? "microphone" : "deaf"),
    h("span", { role: "status" }, t(`listening.${state}`)),
    hears && meter(level, 5),
    store.pulse.recording && h("strong.recording", { role: "status" }, `● ${t("listening.recording")}`),
  );
}
