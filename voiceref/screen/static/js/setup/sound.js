// The sound check: microphone, voice, bell and one practice answer.

import { h } from "../dom.js";
import { t } from "../labels.js";
import { choose, send } from "../link.js";
import { bellPicture, button, icon, meter, select, times, warning, withChosen } from "../parts.js";
import { store } from "../store.js";
import { voiceName } from "./voice-names.js";

const RATES = [
  [0.8, "slow"],
  [1, "usual"],
  [1.2, "quick"],
];
const RINGS = 3;

export function soundStep(lobby) {
  return h("div.checks", microphone(lobby), voice(lobby), bell(lobby), practice(lobby));
}

function panel(part, picture, ...content) {
  return h(
    "section.panel",
    { class: `check-${part}` },
    h("h2", icon(picture), t(`sound.${part}.name`)),
    content,
  );
}

const check = (what) => send("sound_check", { what });

/** One list for "which" and "none at all". */
function devices(part, setting, off, { settings }, names) {
  const chosen = settings[setting];
  const options = [
    [null, t(`sound.${part}.usual`)],
    [false, t(`sound.${part}.none`)],
    ...withChosen(names, chosen),
  ];
  const pick = (name) => choose(name === false ? { [off]: true } : { [off]: false, [setting]: name });
  return select(t(`sound.${part}.name`), !settings[off] && chosen, options, pick);
}

function microphone(lobby) {
  const { names, hears, problem } = lobby.microphone;
  return panel(
    "microphone",
    "microphone",
    devices(
      "microphone",
      "device",
      "deaf",
      lobby,
      names.map((name) => [name, name]),
    ),
    hears && meter(store.pulse.level, 24),
    h(
      "div.row",
      { role: "status" },
      warning(problem) || h("p.quiet", t(`sound.microphone.${lobby.settings.deaf ? "off" : "text"}`)),
      problem && !hears && button("", () => check("microphone"), t("sound.retry")),
    ),
  );
}

function voice(lobby) {
  const { settings } = lobby;
  const { choices, opening, problem } = lobby.voice;
  const label = ({ name, natural, installed }) =>
    natural
      ? t(`sound.voice.${installed ? "natural" : "to_fetch"}`, { name: voiceName(name) })
      : voiceName(name);
  const rates = RATES.map(([rate, pace]) => [rate, t(`sound.voice.${pace}_rate`)]);
  const sample = { disabled: settings.mute, onclick: () => check("sample") };
  return panel(
    "voice",
    "speaker",
    devices(
      "voice",
      "voice",
      "mute",
      lobby,
      choices.map((choice) => [choice.name, label(choice)]),
    ),
    h(
      "div.row",
      h("button.button.mint", sample, t(opening ? "sound.voice.opening" : "sound.try.sample")),
      warning(problem) || select(t("sound.voice.rate"), settings.rate, rates, (rate) => choose({ rate })),
    ),
  );
}

function bell({ microphone, settings }) {
  if (settings.no_bell) return panel("bell", "bell", h("p.quiet", t("sound.bell.unneeded")));
  const learning = microphone.check === "bell";
  const rung = learning ? microphone.rings : microphone.bell_learnt ? RINGS : 0;
  const status = learning ? "ring" : microphone.bell_learnt ? "learnt" : "text";
  return panel(
    "bell",
    "bell",
    h("p", { role: "status", class: learning ? "invitation" : "quiet" }, t(`sound.bell.${status}`, { rung })),
    h(
      "div.row",
      checkButton("bell", microphone, microphone.hears),
      h(
        "div.rings",
        times(RINGS, (ring) => h("span", { class: ring < rung && "rung" }, bellPicture())),
      ),
    ),
  );
}

function practice({ model, microphone, settings, seated: [player] }) {
  const models = model.choices.map(({ name, megabytes }) => {
    const label = t(`sound.models.${name ?? "auto"}`);
    return [
      name,
      megabytes && !(model.ready && name === settings.model)
        ? t("sound.models.to_fetch", { label, megabytes })
        : label,
    ];
  });
  const text = microphone.practice;
  const status = practiceStatus(microphone);
  return panel(
    "practice",
    "talk",
    warning(model.problem) ||
      h(
        "p",
        { role: "status", class: status === "text" ? "quiet" : "invitation" },
        t(`sound.practice.${status}`, { player, text }),
      ),
    h(
      "div.row",
      model.problem
        ? button("", () => check("model"), t("sound.retry"))
        : checkButton("practice", microphone, microphone.hears && model.ready),
      select(t("sound.models.name"), settings.model, withChosen(models, settings.model), (name) =>
        choose({ model: name }),
      ),
    ),
  );
}

function practiceStatus({ understood, lacks, rang, check }) {
  if (understood) return "understood";
  if (lacks) return `lacks_${lacks}`;
  if (check !== "practice") return "text";
  return rang ? "rang" : "say";
}

function checkButton(what, microphone, possible) {
  const running = microphone.check === what;
  const attributes = {
    class: running ? "gold" : "mint",
    disabled: !possible,
    onclick: () => check(running ? null : what),
  };
  return h("button.button", attributes, t(running ? "sound.stop" : `sound.try.${what}`));
}
