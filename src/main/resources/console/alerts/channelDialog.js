import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { LANGUAGE, t } from "../core/i18n.js";
import { navigate, pathOf } from "../core/router.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";

/** @type {Record<string, string>} */
export const CHANNEL_TYPES = {
  email: t("E-mail"),
  webhook: "Webhook",
  slack: "Slack",
  dingtalk: t("DingTalk"),
  wecom: t("WeCom"),
  feishu: t("Feishu"),
};

const MAIL_FIELDS = ["host", "port", "security", "username", "password", "from", "to"];
const isSigned = (/** @type {string} */ type) => ["webhook", "dingtalk", "feishu"].includes(type);

/**
 * Only the settings that the chosen type takes.
 * @param {{type: string, removeSecret?: boolean}} channel
 */
function ownSettings(channel) {
  const fields = [
    "name",
    "type",
    "version",
    "interval",
    "language",
    "installationAlerts",
    ...(channel.type === "email" ? MAIL_FIELDS : ["url"]),
    ...(isSigned(channel.type) ? ["secret"] : []),
  ];
  return Object.fromEntries(
    Object.entries({ ...channel, ...(channel.removeSecret && { secret: "" }) }).filter(([field]) =>
      fields.includes(field),
    ),
  );
}

/**
 * With the version, since a change may be to a secret alone, which no reply shows.
 * @param {AlertChannel} channel
 */
const shownSettings = (channel) => ({ ...ownSettings(channel), origin: channel.origin, signed: channel.signed });

/** @param {AlertChannel} [stored] */
export function editChannel(stored) {
  const kept = stored && t("Unchanged");
  /** @param {Form<{type: string}>} form */
  const mail = (form) => html`
    <${Field} form=${form} name="host" required label=${t("SMTP server")} />
    <${Field} form=${form} name="port" type="number" label=${t("Port")} placeholder=${t("The usual one")} />
    <${Field} form=${form} name="security" label=${t("Encryption")} options=${{ starttls: "STARTTLS", tls: "TLS", none: t("None") }} />
    <${Field} form=${form} name="from" required label=${t("Sender")} />
    <${Field} form=${form} name="username" label=${t("User name")} />
    <${Field} form=${form} name="password" type="password" autocomplete="new-password" label=${t("Password")} placeholder=${kept} />
    <${Field} form=${form} name="to" type="list" wide label=${t("E-mail addresses")} />`;
  /** @param {Form<{type: string}>} form */
  const hook = (form) => html`
    <${Field} form=${form} name="url" wide mono required=${!stored} label="URL" placeholder=${kept} />
    ${isSigned(form.value.type) && html`<${Field} form=${form} name="secret" type="password" autocomplete="new-password" disabled=${Boolean(form.get("removeSecret"))} label=${t("Signing secret")} placeholder=${stored?.signed ? kept : t("Optional")} />`}
    ${isSigned(form.value.type) && stored?.signed && html`<${Field} form=${form} name="removeSecret" type="checkbox" label=${t("Remove the secret")} />`}`;
  showDialog({
    title: stored ? t("Edit {name}", { name: stored.name }) : t("New channel"),
    initial: /** @type {{type: string}} */ (
      stored ?? { type: "webhook", language: LANGUAGE, installationAlerts: true }
    ),
    edited: stored && { path: pathOf`/alert-channels/${stored.name}`, stored, settingsOf: shownSettings },
    body: (form) => html`
      <div class="fields">
        <${Field} form=${form} name="name" required disabled=${Boolean(stored)} label=${t("Name")} />
        <${Field} form=${form} name="type" label=${t("Kind")} options=${CHANNEL_TYPES} />
        ${form.value.type === "email" ? mail(form) : hook(form)}
        <${Field} form=${form} name="interval" label=${t("At most one message every")} placeholder="1m" />
        <${Field} form=${form} name="language" label=${t("Language")} options=${{ en: "English", "zh-CN": "简体中文" }} />
        <${Field} form=${form} name="installationAlerts" type="checkbox" wide label=${t("Also tell about the scheduler itself")} hint=${t("Such as a clock jump, or a hold after a restore.")} />
      </div>`,
    async submit(channel) {
      await (stored
        ? api.put(pathOf`/alert-channels/${stored.name}`, ownSettings(channel))
        : api.post("/alert-channels", ownSettings(channel)));
      navigate("#/alerts?tab=channels");
    },
  });
}
