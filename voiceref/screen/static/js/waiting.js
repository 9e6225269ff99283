// The views for when there is nothing to play yet, or any more.

import { h } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { bellPicture, button, progress, warning } from "./parts.js";
import { top } from "./top.js";

const heading = (text) => h("h1", { tabindex: -1, "data-first": true }, text);

export function goneView(lobby) {
  return h(
    "div.view.gone",
    { key: "gone" },
    h("header"),
    h(
      "main.middle",
      bellPicture(),
      heading(t("gone.title")),
      lobby?.unsaved && warning(t("gone.unsaved")),
      h("p", t("gone.text")),
      h("p", h("code", "voiceref")),
    ),
  );
}

export function startingView({ model, settings }) {
  return h(
    "div.view",
    { key: "starting" },
    top("voiceref"),
    h(
      "main.middle",
      bellPicture(),
      heading(t("starting.title")),
      h(
        "div",
        { role: "status" },
        warning(model.problem) || h("p", model.progress?.doing ?? t("starting.text")),
      ),
      progress(model.progress),
      h(
        "div.row",
        button("large", () => send("leave"), t("back")),
        model.problem && button("large", () => send("sound_check", { what: "model" }), t("sound.retry")),
        !settings.deaf && !model.ready && button("large", () => send("stop_waiting"), t("starting.without")),
      ),
    ),
  );
}
