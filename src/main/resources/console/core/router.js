import { createStore } from "./store.js";

function readHash() {
  const [path = "", ...search] = location.hash.slice(1).split("?");
  return { path: path || "/", query: /** @type {Query} */ (Object.fromEntries(new URLSearchParams(search.join("?")))) };
}

export const currentRoute = createStore(readHash());

/** What to ask before a page is left whose editor holds changes; empty if nothing would be lost. */
export const unsavedWork = createStore("");

export const mayLeave = () => !unsavedWork.get() || confirm(unsavedWork.get());

/** Where `navigate` is going. A form that is drawn again on the way would put its question back. */
let decidedUrl = "";

addEventListener("hashchange", (event) => {
  const leaving = readHash().path !== currentRoute.get().path;
  const decided = event.newURL === decidedUrl;
  decidedUrl = "";
  if (leaving && !decided && !mayLeave()) {
    history.replaceState(null, "", event.oldURL);
    return;
  }
  currentRoute.set(readHash());
  if (leaving) scrollTo(0, 0);
});

addEventListener("beforeunload", (event) => {
  if (unsavedWork.get()) event.preventDefault();
});

/**
 * A path with those of the parameters that have a value.
 * @param {string} path
 * @param {Record<string, unknown>} [query]
 */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : path;
}

/**
 * A path whose interpolated parts stay one segment each.
 * @param {TemplateStringsArray} strings
 * @param {...(string | number)} parts
 */
export const pathOf = (strings, ...parts) => String.raw(strings, ...parts.map(encodeURIComponent));

/** @param {string} hash */
export function navigate(hash) {
  unsavedWork.set("");
  const before = location.href;
  location.hash = hash;
  decidedUrl = location.href === before ? "" : location.href;
}

/**
 * Changes filters in the URL, and goes back to the first page unless the change names another.
 * @param {Query} change
 */
export function changeQuery(change) {
  const { path, query } = currentRoute.get();
  const hash = withQuery(`#${path}`, { ...query, cursor: undefined, ...change });
  if (change.cursor) history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
  currentRoute.set(readHash());
}
