import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { pathOf } from "../core/router.js";
import { AlertRuleFields } from "../editor/AlertRuleFields.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { Fold } from "../ui/Fold.js";
import { Snippet } from "../ui/Snippet.js";
import { ConnectSnippet } from "./ConnectSnippet.js";
import { MaintenanceFields } from "./maintenance.js";

/**
 * @param {string} token
 * @param {Content} [more]
 */
export function showSecret(token, more) {
  showDialog({
    title: t("Copy the token now"),
    text: t("It will not be shown again."),
    wide: Boolean(more),
    body: () => html`<${Snippet} text=${token} />${more}`,
  });
}

/** @param {Group} group */
const settingsOf = ({ title, addresses, allowedRanges, allowWeakToken, alerts, maintenance }) => ({
  title,
  addresses,
  allowedRanges,
  allowWeakToken,
  alerts,
  maintenance,
});

/** @param {Group} [stored] */
export function editGroup(stored) {
  showDialog({
    title: stored ? t("Edit {name}", { name: stored.name }) : t("New group"),
    wide: true,
    initial: /** @type {Partial<Group>} */ (stored ?? {}),
    edited: stored && { path: pathOf`/groups/${stored.name}`, stored, settingsOf },
    body: (form) => html`
      <div class="fields">
        <${Field} form=${form} name="name" label=${t("Name")} required disabled=${Boolean(stored)} hint=${t("The application's name (appname in XXL-JOB).")} />
        <${Field} form=${form} name="title" label=${t("Description")} placeholder=${t("Optional")} />
      </div>
      <${Fold} title=${t("Addresses and token")}>
        <div class="fields">
          <${Field} form=${form} name="addresses" type="list" label=${t("Fixed addresses")} hint=${t("Leave empty to let executors register themselves.")} />
          <${Field} form=${form} name="allowedRanges" type="list" label=${t("Allowed networks")} hint=${t("Such as 10.0.0.0/8.")} />
          ${!stored && html`<${Field} form=${form} name="token" mono label=${t("Token")} placeholder=${t("Generated for you")} />`}
          <${Field} form=${form} name="allowWeakToken" type="checkbox" label=${t("Allow a weak token")} hint=${t("Only for executors that cannot be given a new one.")} />
        </div>
      <//>
      <${Fold} title=${t("Maintenance windows")} open=${Boolean(stored?.maintenance)}><${MaintenanceFields} form=${form} /><//>
      <${Fold} title=${t("Alerts")}><${AlertRuleFields} form=${form} /><//>`,
    async submit(group) {
      if (stored)
        return api.put(pathOf`/groups/${stored.name}`, group).then(() => t("Saved {name}", { name: stored.name }));
      /** @type {Group} */
      const { name, token = "" } = await api.post("/groups", group);
      showSecret(token, html`<${ConnectSnippet} group=${name} />`);
    },
  });
}

/** @param {Group} group */
export function askToRotate({ name, executors }) {
  const behind = executors.filter((executor) => executor.previousToken).length;
  const cutsOff = behind > 0 && behind < executors.length;
  showDialog({
    title: t("Rotate the token of {name}?", { name }),
    action: t("Rotate token"),
    danger: true,
    body: (form) => html`
      <${Field} form=${form} name="grace" label=${t("The previous token works for")} placeholder="24h" hint=${t("Give every executor the new token within this time.")} />
      <${Field} form=${form} name="token" mono label=${t("Token")} placeholder=${t("Generated for you")} />
      ${cutsOff && html`<${Field} form=${form} name="force" type="checkbox" label=${t("Cut off the executors that still use the previous token")} hint=${t("Only one old token can stay valid, and two are in use.")} />`}`,
    async submit(order) {
      /** @type {Group} */
      const { token = "" } = await api.post(pathOf`/groups/${name}/token`, order);
      showSecret(token);
    },
  });
}
