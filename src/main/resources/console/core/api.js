import { LANGUAGE, t } from "./i18n.js";
import { createStore } from "./store.js";

const TOKEN_KEY = "carillon.token";

/** Who is signed in: undefined until that is known, null for nobody. */
export const signedIn = createStore(/** @type {Session | null | undefined} */ (undefined));

/** The session has ended under an open page. The page stays, with what was typed into it, until somebody signs in. */
export const sessionEnded = createStore(false);

/** When the scheduler stopped answering; null while it answers. */
export const silentSince = createStore(/** @type {number | null} */ (null));

/** No answer at all, or a proxy's word that it got none. */
const NO_ANSWER = [0, 502, 504];

/** A connection that was cut may never fail by itself. A change gets longer, since it may be a large one. */
const PATIENCE_MS = { read: 20_000, change: 120_000 };

/** A refusal by the API, or the lack of an answer (status 0). */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{title?: string, detail?: string, field?: string, reason?: string, choices?: string[]}} body
   */
  constructor(status, body) {
    super(body.detail ?? body.title ?? t("The server answered with status {status}.", { status }));
    this.status = status;
    /** The call did not get through, and may when it is made again. */
    this.unanswered = false;
    this.field = body.field ?? "";
    /** The values of `field` that would settle the refusal. */
    this.choices = body.choices ?? [];
    const prefix = [`${this.field}: `, `${this.field}：`].find((start) => this.message.startsWith(start)) ?? "";
    this.reason = this.message.slice(prefix.length);
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Problem
      ? error
      : new Problem(0, { detail: error instanceof Error ? error.message : String(error) });
  }
}

/** @param {string | null} token kept for this tab only */
export function keepToken(token) {
  if (token) sessionStorage.setItem(TOKEN_KEY, token);
  else sessionStorage.removeItem(TOKEN_KEY);
}

export const keptToken = () => sessionStorage.getItem(TOKEN_KEY);

/**
 * The idempotency key of each order that may or may not have been carried out, because no sure answer came. Sending the
 * same order again repeats its key, so the work starts once.
 * @type {Map<string, string>}
 */
const unansweredOrders = new Map();

/** @param {string} order */
function idempotencyKeyOf(order) {
  const key = unansweredOrders.get(order) ?? `console-${crypto.getRandomValues(new BigUint64Array(2)).join("")}`;
  unansweredOrders.set(order, key);
  return key;
}

/** @param {boolean} unsure whether the call was a change */
function noAnswer(unsure) {
  if (!silentSince.get()) silentSince.set(Date.now());
  const detail = unsure
    ? t("The scheduler did not answer. This may or may not have been carried out.")
    : t("The scheduler cannot be reached.");
  return Object.assign(new Problem(0, { detail }), { unanswered: true });
}

/**
 * The successful response to a call. The URL is relative, so any path prefix works.
 * @param {string} method
 * @param {string} path below api/v1
 * @param {{body?: unknown, signal?: AbortSignal, accept?: string}} [options]
 */
export async function callApi(method, path, { body, signal, accept = "application/json" } = {}) {
  const headers = new Headers({ Accept: accept, "Accept-Language": LANGUAGE });
  if (keptToken()) headers.set("Authorization", `Bearer ${keptToken()}`);
  if (body !== undefined && !(body instanceof Blob)) headers.set("Content-Type", "application/json");
  // Tabs share the cookie, so the node is told whom this tab shows, and refuses to act as anybody else.
  if (signedIn.get() && !(method === "POST" && path === "/session"))
    headers.set("Carillon-User", String(signedIn.get()?.userId));
  const order = `${path} ${JSON.stringify(body)}`;
  if (method === "POST") headers.set("Idempotency-Key", idempotencyKeyOf(order));
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), method === "GET" ? PATIENCE_MS.read : PATIENCE_MS.change);
  const response = await fetch(`api/v1${path}`, {
    method,
    headers,
    signal: AbortSignal.any([silence.signal, ...(signal ? [signal] : [])]),
    body: body instanceof Blob ? body : JSON.stringify(body),
  })
    .catch(() => Response.error())
    .finally(() => clearTimeout(timer));
  signal?.throwIfAborted();
  // Only what is read can be given up by its caller, so a call without a signal may be a change.
  if (NO_ANSWER.includes(response.status)) throw noAnswer(method !== "GET" && !signal);
  if (silentSince.get()) silentSince.set(null);
  if (response.status < 500) unansweredOrders.delete(order);
  if (response.ok) return response;
  if (response.status === 401 && signedIn.get()) sessionEnded.set(true);
  // A proxy's error page is no problem document.
  throw new Problem(response.status, await response.json().catch(() => ({})));
}

/**
 * @param {string} method
 * @returns {<T = unknown>(path: string, body?: unknown, signal?: AbortSignal) => Promise<T>}
 */
const jsonCall = (method) => async (path, body, signal) => {
  const text = await (await callApi(method, path, { body, signal })).text();
  return text ? JSON.parse(text) : undefined;
};

export const api = { get: jsonCall("GET"), post: jsonCall("POST"), put: jsonCall("PUT"), delete: jsonCall("DELETE") };
