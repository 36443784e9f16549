import { useLayoutEffect, useState } from "../lib/hooks.js";

/**
 * A value outside the component tree. `use` reads it and redraws the calling component when it changes.
 * @template T
 * @param {T} value
 */
export function createStore(value) {
  /** @type {Set<() => void>} */
  const listeners = new Set();
  return {
    get: () => value,
    /** @param {T} next */
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    use() {
      const [, redraw] = useState({});
      useLayoutEffect(() => {
        const listener = () => redraw({});
        listeners.add(listener);
        return () => void listeners.delete(listener);
      }, []);
      return value;
    },
  };
}
