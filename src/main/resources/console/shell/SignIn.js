import { useForm } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import {
  continueAsCookieUser,
  cookieUser,
  signInAtProvider,
  signInWithPassword,
  signInWithToken,
  signOnFailure,
} from "../core/session.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Field } from "../ui/Field.js";
import { FormProblem } from "../ui/FormProblem.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { LanguageChoice } from "./LanguageChoice.js";

/** @type {Record<string, string>} */
const SIGN_ON_FAILURES = {
  unmapped: t("None of your groups has a role in Carillon. Ask an administrator."),
  unreachable: t("The sign-on provider cannot be reached."),
  expired: t("That sign-in took too long, or began in another browser. Try again."),
  failed: t("Single sign-on failed. The node's log has the cause."),
};

export function SignIn() {
  useEffect(() => {
    document.title = `${t("Sign in")} · Carillon`;
  }, []);
  return html`
    <main class="sign-in">
      <div class="brand"><img src="console/icon.svg" alt="" width="32" height="32" />Carillon</div>
      <${Card}><h1>${t("Sign in")}</h1><${WaysIn} /><//>
      <div class="row"><${LanguageChoice} /></div>
    </main>`;
}

/**
 * Covers a page whose session has ended. The page is kept underneath, for the same user to go on with.
 * @param {{session: Session}} props
 */
export function SignInAgain({ session }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const show = () => element.current?.showModal();
  useLayoutEffect(show, []);
  const other = cookieUser.use();
  const replaced = session.kind === "user" && other && other !== session.name;
  return html`
    <dialog ref=${element} class="cover" aria-label=${t("Sign in")} onClose=${show}><div class="stack">
      <h1>${t("Sign in")}</h1>
      <${Notice}>
        ${replaced ? t("{name} has signed in, in another tab.", { name: other }) : t("Your session has ended.")}${" "}
        ${t("Sign in as {name} to go on where you were; what you typed is kept.", { name: session.name })}
      <//>
      <${WaysIn} name=${session.kind === "user" ? session.name : undefined} keepPage byToken=${session.kind === "token"} />
      ${replaced && html`<${Button} label=${t("Continue as {name}", { name: other })} onClick=${continueAsCookieUser} />`}
    </div></dialog>`;
}

/** @param {{name?: string, byToken?: boolean, keepPage?: boolean}} props */
function WaysIn({ name, byToken = false, keepPage = false }) {
  const [withToken, setWithToken] = useState(byToken);
  /** @type {Resource<{password: boolean, singleSignOn: boolean}>} */
  const ways = useResource("/session/ways", 0);
  const { password = true, singleSignOn = false } = ways.data ?? {};
  const outcome = signOnFailure.use();
  const failure = SIGN_ON_FAILURES[outcome];
  // Otherwise a password would be asked for, for a moment, where none is taken.
  if (!ways.data && !ways.error) return whenLoaded(ways, () => null);
  return html`
    ${failure && html`<${Notice} tone="bad">${failure}<//>`}
    ${singleSignOn && html`<${Button} kind="primary" icon="key" label=${t("Use single sign-on")} onClick=${() => signInAtProvider(keepPage)} />`}
    ${outcome === "unmapped" && html`<${Button} label=${t("Use another account")} onClick=${() => signInAtProvider(keepPage, true)} />`}
    ${(withToken || password) && html`<${SignInForm} key=${withToken} withToken=${withToken} name=${name} />`}
    ${(!withToken || password) && html`<${Button} kind="plain" label=${withToken ? t("Use a password instead") : t("Use an API token instead")} onClick=${() => setWithToken(!withToken)} />`}`;
}

/** @param {{withToken: boolean, name?: string}} props */
function SignInForm({ withToken, name }) {
  const element = useRef(/** @type {HTMLFormElement | null} */ (null));
  useLayoutEffect(
    () => [...(element.current?.querySelectorAll("input") ?? [])].find(({ value }) => !value)?.focus(),
    [],
  );
  const form = useForm(/** @type {Query} */ ({ name }));
  return html`
    <form class="stack" ref=${element} onSubmit=${form.submit((login) => (withToken ? signInWithToken(login.token?.trim() ?? "") : signInWithPassword(login)))}>
      ${
        withToken
          ? html`<${Field} form=${form} name="token" type="password" required label=${t("API token")} hint=${t("It is kept for this tab only.")} />`
          : html`
          <${Field} form=${form} name="name" required autocomplete="username" label=${t("User name")} />
          <${Field} form=${form} name="password" type="password" required autocomplete="current-password" label=${t("Password")} />`
      }
      <${FormProblem} form=${form} />
      <${Button} submit kind="primary" label=${t("Sign in")} busy=${form.busy} />
    </form>`;
}
