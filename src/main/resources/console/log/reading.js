import { Problem } from "../core/api.js";
import { t } from "../core/i18n.js";
import { isLive } from "../core/states.js";
import { useEffect, useRef, useState } from "../lib/hooks.js";
import { extendStretch, indexOfNeedle, readStretch, searchLog } from "./pages.js";

/** @typedef {import("./pages.js").Stretch} Stretch */
/** @typedef {{stretch?: Stretch, match?: number, error?: Problem, note?: string, searching?: boolean}} Reading */

/**
 * The part of a run's log that is on show, and the ways to move it. Each move cancels the one before.
 * @param {number} runId
 * @param {boolean} live
 */
export function useLogReading(runId, live) {
  const [reading, setReading] = useState(/** @type {Reading} */ ({}));
  const [follow, setFollow] = useState(true);
  const request = useRef(/** @type {AbortController | null} */ (null));
  const { stretch, match } = reading;

  const move = async (/** @type {(signal: AbortSignal) => Promise<Reading>} */ read) => {
    request.current?.abort();
    const own = new AbortController();
    request.current = own;
    const next = await read(own.signal).catch((error) => ({ stretch, error: Problem.from(error) }));
    if (own.signal.aborted) return;
    request.current = null;
    setReading(next);
  };

  const unfinished = live || !stretch || isLive(stretch.state);
  useEffect(() => {
    if (!unfinished || request.current) return;
    const extend = () =>
      request.current ??
      move(async (signal) => {
        const longer = await extendStretch(runId, stretch, follow, signal);
        return {
          ...reading,
          error: undefined,
          stretch: longer,
          match: longer.start === stretch?.start ? match : undefined,
        };
      });
    const timer = setTimeout(extend, stretch || reading.error ? 1000 : 0);
    return () => clearTimeout(timer);
  }, [reading, follow, unfinished]);
  useEffect(() => () => request.current?.abort(), []);

  /** @param {number} offset negative for the end, which is then followed */
  const goTo = (offset) => {
    setFollow(offset < 0);
    void move(async (signal) => ({
      stretch: await readStretch(runId, offset, signal),
      match: offset < 0 ? undefined : 0,
    }));
  };

  /** @param {string} needle */
  const findNext = (needle) => {
    if (!stretch || !needle) return;
    setFollow(false);
    const whole = stretch.start === 0 && stretch.end >= stretch.size;
    const later = indexOfNeedle(stretch.text, needle, match === undefined ? 0 : match + 1);
    const index = later < 0 && whole ? indexOfNeedle(stretch.text, needle, 0) : later;
    setReading({ stretch, match, searching: true });
    void move(async (signal) => {
      const found = index >= 0 ? { stretch, index } : whole ? null : await searchLog(runId, stretch, needle, signal);
      return found ? { stretch: found.stretch, match: found.index } : { stretch, note: t("No match") };
    });
  };

  return { ...reading, follow, setFollow, goTo, findNext };
}
