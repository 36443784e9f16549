import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames } from "../core/resource.js";
import { ALERT_WORDS } from "../core/words.js";
import { Button } from "../ui/Button.js";
import { Checks } from "../ui/Checks.js";
import { Field } from "../ui/Field.js";

const EVENTS = { ...ALERT_WORDS, recovery: t("Recovery") };

/** @param {{form: Form<unknown>}} props */
export function AlertRuleFields({ form }) {
  const channels = useNames("/alert-channels");
  return html`
    <div class="fields">
      <${Field} form=${form} name="alerts.channels" type="list" label=${t("Channels")} suggestions=${channels} />
      <${Field} form=${form} name="alerts.emails" type="list" label=${t("E-mail addresses")} />
      <${Field} form=${form} name="alerts.summaryEvery" label=${t("Repeat at most every")} placeholder="15m" />
      <${Checks} form=${form} name="alerts.events" label=${t("Tell about")} options=${EVENTS} whenUnset=${Object.keys(EVENTS)} />
      <${Field} form=${form} name="alerts.runningLongerThan" label=${t("A run lasts longer than")} placeholder=${t("No limit")} />
      <${Field} form=${form} name="alerts.deadline" label=${t("Deadline after each due time")} placeholder=${t("No limit")} />
      <${Field} form=${form} name="alerts.successEvery" label=${t("Longest time without a success")} placeholder=${t("No limit")} />
    </div>
    ${form.get("alerts") ? html`<div><${Button} label=${t("Clear these rules")} onClick=${() => form.set("alerts", undefined)} /></div>` : null}`;
}
