// Systems and Piper name their voices in English: "French (Belgium)", "fr_FR-siwis-medium".

import { capital } from "../labels.js";
import { store } from "../store.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const PIPER = /^[a-z]{2,3}_([A-Z]{2})-(\w+)-\w+$/;

let regions; // their codes, by their English names

const named = (code, type, language = store.language) => new Intl.DisplayNames(language, { type }).of(code);

function regionCode(english) {
  const names = new Intl.DisplayNames("en", { type: "region" });
  const codes = () => LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  regions ??= new Map(codes().map((code) => [names.of(code), code]));
  return regions.get(english);
}

/** A voice's name, with its language and country in the page's own words. */
export function voiceName(name) {
  const [, country, speaker] = name.match(PIPER) ?? [];
  if (speaker) return `${capital(speaker.replace(/_/g, " "))}, ${named(country, "region")}`;
  const language = capital(named(store.language, "language"));
  const region = (whole, english) =>
    regionCode(english) ? `(${named(regionCode(english), "region")})` : whole;
  return name.replace(named(store.language, "language", "en"), language).replace(/\(([^()]+)\)/, region);
}
