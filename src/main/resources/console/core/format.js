import { LANGUAGE, t } from "./i18n.js";
import { displayZone } from "./preferences.js";
import { isLive } from "./states.js";

/** @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();
const relative = new Intl.RelativeTimeFormat(LANGUAGE, { numeric: "always", style: "narrow" });

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 31_536_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/**
 * The date, the time of day and the offset that a clock in the zone shows.
 * @param {string | number} instant
 * @param {string} [zone]
 * @returns {{date: string, time: string, offset: string}}
 */
export function wallClock(instant, zone = displayZone.get()) {
  const format = formats.get(zone) ?? formatIn(zone);
  formats.set(zone, format);
  const part = Object.fromEntries(format.formatToParts(new Date(instant)).map(({ type, value }) => [type, value]));
  return {
    date: `${part.year}-${part.month}-${part.day}`,
    time: `${part.hour}:${part.minute}:${part.second}`,
    offset: String(part.timeZoneName).replace("GMT", "UTC").replace(/\+0$/, ""),
  };
}

/** @param {string} zone as Java names it; browsers take `+08:00` but neither `GMT+08:00` nor `Z` */
function formatIn(zone) {
  const timeZone = zone === "Z" ? "UTC" : zone.replace(/^(GMT|UTC|UT)(?=[+-])/, "");
  const two = "2-digit";
  return new Intl.DateTimeFormat("en-US", {
    timeZone,
    hourCycle: "h23",
    timeZoneName: "shortOffset",
    year: "numeric",
    month: two,
    day: two,
    hour: two,
    minute: two,
    second: two,
  });
}

/**
 * The instant at which the displayed zone's clocks show a `datetime-local` value.
 * @param {string} local
 */
export function instantOfLocal(local) {
  const wanted = Date.parse(`${local}Z`);
  const correct = (/** @type {number} */ guess) => guess + wanted - Date.parse(`${localOfInstant(guess)}Z`);
  // The second pass matters when the offset changes between the first guess and the answer.
  return new Date(correct(correct(wanted))).toISOString();
}

/** @param {string | number} instant */
export function localOfInstant(instant) {
  const { date, time } = wallClock(instant);
  return `${date}T${time}`;
}

/**
 * @param {string | number} instant
 * @param {string} [zone]
 */
export const formatInstant = (instant, zone) => Object.values(wallClock(instant, zone)).join(" ");

/** @param {string} instant */
export function formatRelative(instant) {
  const seconds = (Date.parse(instant) - Date.now()) / 1000;
  const unit = UNITS.find(([, size]) => Math.abs(seconds) >= size);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : t("now");
}

/** @param {number} ms */
export function formatMillis(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.floor(ms / 60_000);
  return minutes < 60
    ? `${minutes} min ${Math.floor(ms / 1000) % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * How long something took, or has taken so far; null if it never started, or ended at an unknown time.
 * @param {Timed} timed
 */
export function elapsedMillis({ state, startedAt, endedAt }) {
  if (!startedAt || (!endedAt && !isLive(state))) return null;
  return Math.max(0, (endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt));
}

/** @param {Timed} timed */
export function formatElapsed(timed) {
  const ms = elapsedMillis(timed);
  return ms === null ? "–" : formatMillis(ms);
}

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString(LANGUAGE);
