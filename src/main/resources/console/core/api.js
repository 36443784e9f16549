import { LANGUAGE, t } from "./i18n.js";
import { createStore } from "./store.js";

const TOKEN_KEY = "carillon.token";

/** Who is signed in: undefined until that is known, null for nobody. */
export const signedIn = createStore(/** @type {Session | null | undefined} */ (undefined));

/** A refusal by the API, or the lack of an answer (status 0). */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{title?: string, detail?: string, field?: string, reason?: string, choices?: string[]}} body
   */
  constructor(status, body) {
    super(body.detail ?? body.title ?? t("The server answered with status {status}.", { status }));
    this.status = status;
    this.field = body.field ?? "";
    /** The values of `field` that would settle the refusal. */
    this.choices = body.choices ?? [];
    this.reason = this.message.startsWith(`${this.field}: `) ? this.message.slice(this.field.length + 2) : this.message;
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
  const order = `${path} ${JSON.stringify(body)}`;
  if (method === "POST") headers.set("Idempotency-Key", idempotencyKeyOf(order));
  const response = await fetch(`api/v1${path}`, {
    method,
    headers,
    signal,
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Problem(0, { detail: t("The scheduler cannot be reached.") });
  });
  if (response.status < 500) unansweredOrders.delete(order);
  if (response.ok) return response;
  if (response.status === 401 && signedIn.get()) {
    keepToken(null);
    signedIn.set(null);
  }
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
