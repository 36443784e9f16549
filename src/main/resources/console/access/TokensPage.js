import { api, signedIn } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { may } from "../core/session.js";
import { showSecret } from "../groups/dialogs.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { Page } from "../ui/Page.js";
import { Tabs } from "../ui/Tabs.js";
import { RightsFields } from "./RightsFields.js";
import { SessionList } from "./SessionList.js";
import { TokenList } from "./TokenList.js";

function askForToken() {
  showDialog({
    title: t("New token"),
    action: t("Create"),
    body: (form) => html`
      <div class="fields">
        <${Field} form=${form} name="name" required label=${t("Name")} hint=${t("What will use it.")} />
        <${Field} form=${form} name="expiresIn" label=${t("Expires after")} placeholder="90d" suggestions=${["7d", "30d", "90d", "365d", "never"]} />
      </div>
      <${RightsFields} form=${form} />`,
    async submit(request) {
      /** @type {ApiToken} */
      const { token = "" } = await api.post("/tokens", request);
      showSecret(token);
    },
  });
}

/** @param {{query: Query}} props */
export function TokensPage({ query: { tab, cursor } }) {
  const { kind, name } = signedIn.get() ?? {};
  // A named token cannot make another, which would outlive it.
  const create =
    may("viewer") &&
    (kind === "user" || name === "admin-token") &&
    html`<${Button} kind="primary" icon="plus" label=${t("New token")} onClick=${askForToken} />`;
  return html`
    <${Page} title=${t("API tokens")} actions=${create}>
      <${Tabs} tabs=${{ tokens: t("API tokens"), sessions: t("Sessions") }} />
      <${Card} flush><${tab === "sessions" ? SessionList : TokenList} cursor=${cursor} /><//>
    <//>`;
}
