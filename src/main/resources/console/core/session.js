import { showFailure } from "../ui/Toasts.js";
import { api, keepToken, keptToken, Problem, signedIn } from "./api.js";
import { t } from "./i18n.js";

/** Scripts cannot see the session's cookie. This says that there may be one, so that a first visit asks for nothing. */
const COOKIE_HINT = `carillon.session:${location.pathname}`;

const RANKS = ["viewer", "operator", "editor"];

export async function resumeSession() {
  try {
    signedIn.set(keptToken() || localStorage.getItem(COOKIE_HINT) ? await api.get("/session") : null);
  } catch (error) {
    if (Problem.from(error).status !== 401) throw error;
    forgetSession();
  }
}

/** @param {{name?: string, password?: string}} login */
export async function signInWithPassword(login) {
  keepToken(null);
  /** @type {Session} */
  const session = await api.post("/session", login);
  localStorage.setItem(COOKIE_HINT, "yes");
  signedIn.set(session);
}

/** @param {string} token */
export async function signInWithToken(token) {
  if (!/^[ -~]+$/.test(token))
    throw new Problem(400, { field: "token", detail: t("A token has only ASCII letters, digits and signs.") });
  keepToken(token);
  try {
    signedIn.set(await api.get("/session"));
  } catch (error) {
    keepToken(null);
    throw error;
  }
}

export function signOut() {
  if (keptToken()) forgetSession();
  else api.delete("/session").then(forgetSession, showFailure);
}

function forgetSession() {
  if (keptToken()) keepToken(null);
  else localStorage.removeItem(COOKIE_HINT);
  signedIn.set(null);
}

export const isAdministrator = () => Boolean(signedIn.get()?.administrator);

/**
 * Whether to offer what takes this role in the group, or with no group, in any. The API decides.
 * @param {string} role
 * @param {string} [group]
 */
export function may(role, group) {
  const { role: everywhere, roles = {} } = signedIn.get() ?? {};
  const held = [everywhere, ...(group ? [roles[group]] : Object.values(roles))];
  return isAdministrator() || held.some((one) => RANKS.indexOf(one ?? "") >= RANKS.indexOf(role));
}

/** @param {string} group */
export const mayWriteScripts = (group) =>
  isAdministrator() || (may("editor", group) && Boolean(signedIn.get()?.scripts));
