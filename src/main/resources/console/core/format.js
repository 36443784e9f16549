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
  const fixed = fixedOffset(zone);
  if (fixed) return { ...wallClock(new Date(instant).getTime() + fixed.millis, "UTC"), offset: fixed.label };
  // Java knows a few zones that browsers do not. The offset that is shown keeps the time true.
  const format = formatIn(zone) ?? /** @type {Intl.DateTimeFormat} */ (formatIn("UTC"));
  const part = Object.fromEntries(format.formatToParts(new Date(instant)).map(({ type, value }) => [type, value]));
  return {
    date: `${part.year.padStart(4, "0")}-${part.month}-${part.day}`,
    time: `${part.hour}:${part.minute}:${part.second}`,
    offset: String(part.timeZoneName).replace("GMT", "UTC").replace(/\+0$/, ""),
  };
}

/** @param {string} zone as Java names an offset, such as `+8`, `GMT+08:00` or `+08:00:30`; browsers take few of those */
function fixedOffset(zone) {
  const [, sign, ...parts] = zone.match(/^(?:GMT|UTC|UT)?([+-])(\d\d?)(?::?(\d\d)(?::?(\d\d))?)?$/) ?? [];
  if (!sign) return null;
  const [hours, minutes = "00", seconds = "00"] = parts;
  const millis = Number(`${sign}1000`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  return { millis, label: `UTC${sign}${Number(hours)}:${minutes}:${seconds}`.replace(/(:00)+$/, "") };
}

/** @param {string} zone */
function formatIn(zone) {
  const two = "2-digit";
  const fields = /** @type {const} */ ({ year: "numeric", month: two, day: two, hour: two, minute: two, second: two });
  try {
    const timeZone = zone === "Z" || zone === "UT" ? "UTC" : zone;
    if (!formats.has(zone))
      formats.set(
        zone,
        new Intl.DateTimeFormat("en-US", { ...fields, timeZone, hourCycle: "h23", timeZoneName: "shortOffset" }),
      );
    return formats.get(zone);
  } catch {
    return undefined;
  }
}

/** @param {string} zone */
export const isKnownZone = (zone) => Boolean(fixedOffset(zone) ?? formatIn(zone));

/**
 * The instant at which a zone's clocks show a `datetime-local` value.
 * @param {string} local
 * @param {string} [zone] by default the one in which times are shown
 */
export function instantOfLocal(local, zone) {
  const wanted = Date.parse(`${local}Z`);
  const correct = (/** @type {number} */ guess) => guess + wanted - Date.parse(`${localOfInstant(guess, zone)}Z`);
  // The second pass matters when the offset changes between the first guess and the answer.
  return new Date(correct(correct(wanted))).toISOString();
}

/**
 * @param {string | number} instant
 * @param {string} [zone]
 */
export function localOfInstant(instant, zone) {
  const { date, time } = wallClock(instant, zone);
  return `${date}T${time}`;
}

/**
 * @param {string | number} instant
 * @param {string} [zone]
 */
export const formatInstant = (instant, zone) => Object.values(wallClock(instant, zone)).join(" ");

/**
 * One of Carillon's own messages, with its instants in the zone in which times are shown.
 * @param {string} message
 */
export const withShownTimes = (message) =>
  message.replace(/\b\d{4}-\d\d-\d\dT\d\d:\d\d(:[\d.]+)?Z/g, (at) => (Date.parse(at) ? formatInstant(at) : at));

/**
 * A run's message. That of a run which has started may be its handler's, and stays as it is.
 * @param {Timed & {message: string}} run
 */
export const messageOf = ({ startedAt, message }) => (startedAt ? message : withShownTimes(message));

/** @param {string} instant */
export function formatRelative(instant) {
  const seconds = (Date.parse(instant) - Date.now()) / 1000;
  const unit = UNITS.find(([, size]) => Math.abs(seconds) >= size);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : t("now");
}

/** @param {number} ms */
export function formatMillis(ms) {
  if (ms < 1000) return t("{ms} ms", { ms: Math.round(ms) });
  if (ms < 60_000) return t("{s} s", { s: (ms / 1000).toFixed(1) });
  const minutes = Math.floor(ms / 60_000);
  return minutes < 60
    ? t("{min} min {s} s", { min: minutes, s: Math.floor(ms / 1000) % 60 })
    : t("{h} h {min} min", { h: Math.floor(minutes / 60), min: minutes % 60 });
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
