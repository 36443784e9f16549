import { EVENT_WORDS, LIMIT_WORDS, silenceWarning, useChannels } from "../alerts/rules.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf } from "../core/router.js";
import { Button } from "../ui/Button.js";
import { Checks } from "../ui/Checks.js";
import { Field } from "../ui/Field.js";

/**
 * The alert rules of a group or, with `group`, of a job or flow, whose empty fields show what they inherit.
 * @param {{form: Form<{alerts?: AlertRules}>, group?: string}} props
 */
export function AlertRuleFields({ form, group }) {
  const known = useChannels().data?.items;
  /** @type {Resource<Group>} */
  const parent = useResource(group ? pathOf`/groups/${group}` : null, 10_000);
  const inherited = parent.data?.alerts ?? {};
  const own = form.value.alerts ?? {};
  const inheritedEvents = inherited.events ?? Object.keys(EVENT_WORDS);
  /** @type {(value: string | undefined, otherwise?: string) => string | undefined} */
  const fromGroup = (value, otherwise) => (value ? t("The group's: {value}", { value }) : otherwise);
  // To the API an empty list means nobody, so a list that is emptied is left out, and follows the group again.
  /** @type {typeof form} */
  const inheriting = {
    ...form,
    set(path, value) {
      const list = /** @type {string[]} */ (value);
      const usual = path === "alerts.events" ? inheritedEvents : [];
      form.set(path, list.length === usual.length && list.every((item) => usual.includes(item)) ? undefined : list);
    },
  };
  /** @type {(field: "channels" | "emails", label: string, suggestions?: string[]) => Markup} */
  const recipients = (field, label, suggestions) => {
    const off = own[field]?.length === 0;
    const toggle = () => form.set(`alerts.${field}`, off ? undefined : []);
    const canTurnOff = off || (!own[field] && Boolean(inherited[field]?.length));
    return html`
      <div class="field">
        <${Field} form=${inheriting} name="alerts.${field}" type="list" label=${label} suggestions=${suggestions} placeholder=${own[field] ? undefined : fromGroup(inherited[field]?.join(", "))} hint=${own[field]?.length && inherited[field]?.length ? t("In place of the group's.") : undefined} />
        ${group && canTurnOff && html`<label class="hint"><input type="checkbox" name="no-${field}" checked=${off} onChange=${toggle} /> ${t("None, not even the group's")}</label>`}
      </div>`;
  };
  return html`
    <div class="fields">
      ${recipients(
        "channels",
        t("Channels"),
        known?.map(({ name }) => name),
      )}
      ${recipients("emails", t("E-mail addresses"))}
      <${Field} form=${form} name="alerts.summaryEvery" label=${t("Repeat at most every")} placeholder=${fromGroup(inherited.summaryEvery, "15m")} />
      <${Checks} form=${inheriting} name="alerts.events" label=${t("Tell about")} options=${EVENT_WORDS} whenUnset=${inheritedEvents} />
      ${Object.entries(LIMIT_WORDS).map(([field, label]) => html`<${Field} form=${form} name="alerts.${field}" label=${label} placeholder=${fromGroup(Object(inherited)[field], t("No limit"))} />`)}
    </div>
    ${(!group || parent.data) && silenceWarning({ ...inherited, ...own }, known)}
    ${form.value.alerts && html`<div><${Button} label=${t("Clear these rules")} onClick=${() => form.set("alerts", undefined)} /></div>`}`;
}
