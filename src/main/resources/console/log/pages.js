import { callApi } from "../core/api.js";
import { withQuery } from "../core/router.js";

/** How much of a log is read at once. The viewer never holds much more than twice this. */
export const PAGE_BYTES = 256 * 1024;

const SCAN_BYTES = 1024 * 1024;

/**
 * A stretch of a log. Positions count bytes, or lines if the source is a stock XXL-JOB executor.
 * @typedef {{text: string, start: number, end: number, size: number, source: string, state: string}} Stretch
 */

/**
 * @param {number} runId
 * @param {number} offset from the end if negative
 * @param {AbortSignal} signal
 * @returns {Promise<Stretch>}
 */
export async function readStretch(runId, offset, signal, limit = PAGE_BYTES) {
  const response = await callApi("GET", withQuery(`/runs/${runId}/log`, { offset, limit }), {
    accept: "text/plain",
    signal,
  });
  const header = (/** @type {string} */ name) => response.headers.get(name) ?? "";
  // With no log, the offset that was asked for comes back as it is.
  const position = (/** @type {string} */ name) => Math.max(0, Number(header(name)));
  return {
    text: await response.text(),
    start: position("Log-Offset"),
    end: position("Log-Next-Offset"),
    size: position("Log-Size"),
    source: header("Log-Source"),
    state: header("Run-State"),
  };
}

/**
 * The stretch with what has been logged since. A full one moves to the log's end if `follow`, and otherwise stays.
 * @param {number} runId
 * @param {Stretch | undefined} held
 * @param {boolean} follow
 * @param {AbortSignal} signal
 * @returns {Promise<Stretch>}
 */
export async function extendStretch(runId, held, follow, signal) {
  if (!held || held.source === "none") return readStretch(runId, -PAGE_BYTES, signal);
  const more = await readStretch(runId, held.end, signal);
  if (more.source === "none") return { ...held, state: more.state };
  if (more.source !== held.source) return readStretch(runId, -PAGE_BYTES, signal);
  const full = more.source !== "stock_executor" && (more.end < more.size || more.end - held.start > 2 * PAGE_BYTES);
  if (!full) return { ...more, start: held.start, text: held.text + more.text };
  return follow ? readStretch(runId, -PAGE_BYTES, signal) : { ...held, size: more.size, state: more.state };
}

/** @param {string} needle */
export const needlePattern = (needle) => new RegExp(`(${needle.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "gi");

/**
 * The index of the first match at or after `from`, in any letter case, or -1.
 * @param {string} text
 * @param {string} needle
 * @param {number} from
 */
export const indexOfNeedle = (text, needle, from) =>
  Object.assign(needlePattern(needle), { lastIndex: from }).exec(text)?.index ?? -1;

/**
 * Reads on from the end of a stretch, and then from the log's start, until the text is found.
 * @param {number} runId
 * @param {Stretch} held
 * @param {string} needle
 * @param {AbortSignal} signal
 * @returns {Promise<{stretch: Stretch, index: number} | null>} a stretch around the match
 */
export async function searchLog(runId, held, needle, signal) {
  const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text).length;
  // Pages overlap, so that a match across two of them is found.
  const overlap = bytes(needle) - 1;
  for (const [from, to] of [
    [held.end, held.size],
    [0, held.end],
  ]) {
    for (let offset = from; offset < to; ) {
      const page = await readStretch(runId, Math.max(0, offset - overlap), signal, SCAN_BYTES);
      const index = indexOfNeedle(page.text, needle, 0);
      if (index >= 0) {
        const at = page.start + bytes(page.text.slice(0, index));
        const stretch = await readStretch(runId, Math.max(0, at - PAGE_BYTES / 8), signal);
        const lead = new TextDecoder().decode(new TextEncoder().encode(stretch.text).subarray(0, at - stretch.start));
        return { stretch, index: Math.max(0, indexOfNeedle(stretch.text, needle, lead.length)) };
      }
      if (page.end <= offset) break;
      offset = page.end;
    }
  }
  return null;
}
