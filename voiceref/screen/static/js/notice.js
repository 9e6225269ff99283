// A message about something that went wrong, shown for long enough to read it.

import { h } from "./dom.js";
import { t } from "./labels.js";
import { fitted, icon, iconButton } from "./parts.js";
import { update } from "./store.js";

const AT_LEAST_MS = 5000;
const LETTER_MS = 70;

let timer;

/** A `refusal` is about the host's last action, and goes with their next. */
export function notify(notice, refusal = false) {
  update({ notice, refusal });
  clearTimeout(timer);
  if (notice) timer = setTimeout(notify, AT_LEAST_MS + LETTER_MS * notice.length, null);
}

export function noticeView(notice) {
  const close = iconButton("no", t("close"), () => notify(null));
  return notice && h("div.panel.notice", icon("warning"), fitted(notice), close);
}
