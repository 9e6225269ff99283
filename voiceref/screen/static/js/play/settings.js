// The settings that can change in a game under way. Each change is a move.

import { openDialog, sheet } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { button, select } from "../parts.js";
import { extraTime, option, timeRows, toggle } from "../setup/option-rows.js";
import { store } from "../store.js";
import { order } from "./commands.js";

export const settingsButton = () => button("", () => openDialog(settingsSheet), t("options.in_play.name"));

function settingsSheet() {
  if (!store.game || store.game.end) return null;
  const { settings, offers, players, app_speaks } = store.game;
  const speakers = ["app", "table"].map((who) => [who, t(`options.speaker.${who}`)]);
  const speaker = select(t("options.speaker.name"), app_speaks ? "app" : "table", speakers, (who) =>
    order(`${who}_reads`),
  );
  const names = players.map(({ name }) => name);
  return sheet(
    t("options.in_play.name"),
    "settings",
    h("p.quiet", t(settings.open ? "options.in_play.text" : "options.in_play.closed")),
    h(
      "fieldset.options",
      { disabled: !settings.open },
      option("speaker", speaker),
      offers.race && [
        toggle("turns", settings.turns, (on) => order(on ? "take_turns" : "race")),
        extraTime(names, settings.extra_time, (player, on) =>
          order(on ? "extra_time" : "usual_time", { player }),
        ),
        timeRows(settings.times, (text, count) => order("set_time", { text, count })),
      ],
    ),
  );
}
