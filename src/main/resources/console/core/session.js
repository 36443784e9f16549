import { useEffect } from "../lib/hooks.js";
import { showFailure } from "../ui/Toasts.js";
import { api, keepToken, keptToken, Problem, sessionEnded, signedIn } from "./api.js";
import { t } from "./i18n.js";
import { refreshAll, useResource } from "./resource.js";
import { mayLeave } from "./router.js";
import { createStore } from "./store.js";

/** Scripts cannot see the session's cookie. This names its user, so that a first visit asks for nothing. */
const COOKIE_HINT = `carillon.session:${location.pathname}`;

/** The page to come back to from the provider. */
const RETURN_KEY = "carillon.return";

const BACK_TO_OPENER = "opener";
const RANKS = ["viewer", "operator", "editor"];

/** @param {string | null} hint */
const userIn = (hint) => hint?.match(/^(.*):/)?.[1];

/** The user who last signed in with a password, in any tab. */
export const cookieUser = createStore(userIn(localStorage.getItem(COOKIE_HINT)));

addEventListener("storage", ({ key, newValue }) => {
  if (key !== COOKIE_HINT) return;
  cookieUser.set(userIn(newValue));
  if (signedIn.get()?.kind === "user") sessionEnded.set(cookieUser.get() !== signedIn.get()?.name);
});

/** @param {Session} session */
function begin(session) {
  signedIn.set(session);
  sessionEnded.set(false);
  refreshAll();
}

/** Keeps what is offered in step with the rights as they are now. */
export function useCurrentRights() {
  /** @type {Resource<Session>} */
  const { data } = useResource("/session", 5000);
  useEffect(() => {
    if (data && data.name === signedIn.get()?.name) signedIn.set(data);
  }, [JSON.stringify(data)]);
}

/** Why the last trip to the provider brought no session. */
export const signOnFailure = createStore("");

/**
 * Sends the browser to the provider. A page with a draft stays, and hears of the sign-in from a tab of its own.
 * @param {boolean} inNewTab
 * @param {boolean} [afresh] for another account than the one that the provider remembers
 */
export function signInAtProvider(inNewTab, afresh) {
  keepToken(null);
  const url = afresh ? "oidc/login?afresh" : "oidc/login";
  // A new tab starts with a copy of this one's storage.
  sessionStorage.setItem(RETURN_KEY, inNewTab ? BACK_TO_OPENER : location.hash);
  if (inNewTab) open(url);
  else location.assign(url);
}

/** @param {Session} session */
function beginWithCookie(session) {
  // With the time, so that other tabs hear of it even if the name is the same.
  localStorage.setItem(COOKIE_HINT, `${session.name}:${Date.now()}`);
  cookieUser.set(session.name);
  begin(session);
}

export async function resumeSession() {
  const outcome = location.hash.match(/^#\/sign-on\/(\w+)/)?.[1];
  const back = sessionStorage.getItem(RETURN_KEY);
  if (outcome) {
    location.replace(back?.startsWith("#") ? back : "#/");
    sessionStorage.removeItem(RETURN_KEY);
    if (outcome !== "done") signOnFailure.set(outcome);
  }
  try {
    if (outcome === "done") {
      beginWithCookie(await api.get("/session"));
      // The draft is in the tab that opened this one.
      if (back === BACK_TO_OPENER) window.close();
      return;
    }
    signedIn.set(keptToken() || localStorage.getItem(COOKIE_HINT) ? await api.get("/session") : null);
  } catch (error) {
    if (Problem.from(error).status !== 401) throw error;
    forgetSession();
  }
}

/** @param {{name?: string, password?: string}} login */
export async function signInWithPassword(login) {
  keepToken(null);
  beginWithCookie(await api.post("/session", login));
}

/** @param {string} token */
export async function signInWithToken(token) {
  if (!/^[ -~]+$/.test(token))
    throw new Problem(400, { field: "token", detail: t("A token has only ASCII letters, digits and signs.") });
  keepToken(token);
  try {
    begin(await api.get("/session"));
  } catch (error) {
    keepToken(null);
    throw error;
  }
}

export function signOut() {
  if (!mayLeave()) return;
  if (keptToken()) forgetSession();
  else endCookieSession().catch(showFailure);
}

async function endCookieSession() {
  /** @type {{url?: string}} */
  const { url } = signedIn.get()?.federated ? await api.get("/session/provider-logout") : {};
  await api.delete("/session");
  forgetSession();
  if (url) location.assign(url);
}

function forgetSession() {
  if (keptToken()) keepToken(null);
  else localStorage.removeItem(COOKIE_HINT);
  signedIn.set(null);
  sessionEnded.set(false);
}

/** Takes up the session that another tab has opened. */
export function continueAsCookieUser() {
  keepToken(null);
  location.reload();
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

/**
 * Whether a job's editor is of any use. Jobs that run code of their author's choice take a right of their own.
 * @param {{group: string, handler?: string, script?: object}} job
 */
export const mayEdit = ({ group, handler, script }) =>
  script || handler === "command" ? mayWriteScripts(group) : may("editor", group);
