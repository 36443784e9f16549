import { useEffect, useState } from "../lib/hooks.js";
import { api, Problem, sessionEnded } from "./api.js";
import { liveUpdates } from "./preferences.js";
import { withQuery } from "./router.js";
import { createStore } from "./store.js";

/** Counts the changes made from this tab, after each of which everything on the page is read again. */
const changes = createStore(0);

const RETRY_MS = 3000;

export const refreshAll = () => changes.set(changes.get() + 1);

/**
 * Loads a value, and again every few seconds while the tab is visible and live. Loads never overlap, and a failed one
 * keeps the last value beside its error.
 * @template T
 * @param {string | null} key names what is loaded; null loads nothing
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {number} [everyMs] 0 to load once, or until the scheduler answers
 * @returns {Resource<T>}
 */
export function useLoader(key, load, everyMs = 3000) {
  const [state, setState] = useState(/** @type {Resource<T> & {key?: string}} */ ({}));
  const change = changes.use();
  useEffect(() => {
    if (key === null) return;
    const abort = new AbortController();
    let timer = 0;
    const tick = () => (document.hidden || sessionEnded.get() || !liveUpdates.get() ? wait() : void read());
    const wait = () => {
      timer = setTimeout(tick, everyMs || RETRY_MS);
    };
    const read = async () => {
      const result = await load(abort.signal).then(
        (data) => ({ data, error: undefined }),
        (error) => ({ error: Problem.from(error) }),
      );
      if (abort.signal.aborted) return;
      setState((before) => ({ ...(before.key === key ? before : {}), ...result, key }));
      if (everyMs || result.error?.unanswered) wait();
    };
    void read();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [key, everyMs, everyMs && change]);
  if (key === null) return {};
  return state.key === key ? state : { data: state.data, stale: true };
}

/**
 * @template T
 * @param {string | null} path
 * @param {number} [everyMs]
 * @returns {Resource<T>}
 */
export const useResource = (path, everyMs) =>
  useLoader(path, (signal) => api.get(path ?? "", undefined, signal), everyMs);

/**
 * Every item of a list, through all its pages. The first is asked for plainly, since a list that is never paged takes no
 * `limit`.
 * @template T
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export async function readAll(path, signal) {
  /** @type {T[]} */
  const items = [];
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {Listing<T>} */
    const page = await api.get(withQuery(path, { cursor, limit: cursor && 1000 }), undefined, signal);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/**
 * The names in a list, to offer in a field.
 * @param {string | null} path
 */
export function useNames(path) {
  /** @type {Resource<{name: string}[]>} */
  const list = useLoader(path, (signal) => readAll(path ?? "", signal), 0);
  return list.data?.map((item) => item.name) ?? [];
}

/**
 * The value once it has stopped changing, as when somebody pauses in typing.
 * @param {string} value
 */
export function useSettled(value) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 300);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
