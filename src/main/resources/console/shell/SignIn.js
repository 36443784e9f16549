import { useForm } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { signInWithPassword, signInWithToken } from "../core/session.js";
import { useEffect, useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Field } from "../ui/Field.js";
import { FormProblem } from "../ui/FormProblem.js";
import { LanguageChoice } from "./LanguageChoice.js";

export function SignIn() {
  const [withToken, setWithToken] = useState(false);
  useEffect(() => {
    document.title = `${t("Sign in")} · Carillon`;
  }, []);
  return html`
    <main class="sign-in">
      <div class="brand"><img src="console/icon.svg" alt="" width="32" height="32" />Carillon</div>
      <${Card}>
        <h1>${t("Sign in")}</h1>
        <${SignInForm} key=${withToken} withToken=${withToken} />
        <${Button} kind="plain" label=${withToken ? t("Use a password instead") : t("Use an API token instead")} onClick=${() => setWithToken(!withToken)} />
      <//>
      <div class="row"><${LanguageChoice} /></div>
    </main>`;
}

/** @param {{withToken: boolean}} props */
function SignInForm({ withToken }) {
  const form = useForm(/** @type {Query} */ ({}));
  return html`
    <form class="stack" onSubmit=${form.submit((login) => (withToken ? signInWithToken(login.token?.trim() ?? "") : signInWithPassword(login)))}>
      ${
        withToken
          ? html`<${Field} form=${form} name="token" type="password" required label=${t("API token")} hint=${t("It is kept for this tab only.")} />`
          : html`
          <${Field} form=${form} name="name" required autocomplete="username" label=${t("User name")} />
          <${Field} form=${form} name="password" type="password" required autocomplete="current-password" label=${t("Password")} />`
      }
      <${FormProblem} form=${form} />
      <${Button} submit kind="primary" label=${t("Sign in")} disabled=${form.busy} />
    </form>`;
}
