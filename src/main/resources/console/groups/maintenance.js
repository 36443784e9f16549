import { onText } from "../core/form.js";
import { formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { ZONES } from "../core/words.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Field } from "../ui/Field.js";
import { Notice } from "../ui/Notice.js";
import { dataTable } from "../ui/table.js";

/** @param {{group?: Group}} props */
export const MaintenanceNotice = ({ group }) =>
  group?.maintenanceUntil &&
  html`<${Notice}>${t("{name} is in a maintenance window until {time}. Nothing of it starts.", { name: group.name, time: formatInstant(group.maintenanceUntil) })}<//>`;

/** @param {MaintenanceWindow} window */
const describe = ({ from = "", until = "", cron, duration = "", zone = "" }) =>
  cron
    ? t("For {duration} from each {cron} ({zone})", { duration, cron, zone })
    : `${formatInstant(from)} – ${formatInstant(until)}`;

/** @param {{group: Group}} props */
export function MaintenanceCard({ group: { maintenance = [], nextMaintenance: next } }) {
  if (!maintenance.length) return null;
  const coming =
    next && html`<span class="muted">${t("The next begins at {time}", { time: formatInstant(next) })}</span>`;
  return html`
    <${Card} flush title=${t("Maintenance windows")} actions=${coming}>
      ${dataTable(maintenance, (window) => maintenance.indexOf(window), [
        [t("Time"), describe, "lead"],
        [t("Reason"), ({ reason }) => reason],
      ])}
    <//>`;
}

/** @param {{form: Form<Partial<Group>>}} props */
export function MaintenanceFields({ form }) {
  const { maintenance = [] } = form.value;
  const add = (/** @type {MaintenanceWindow} */ window) => form.set("maintenance", [...maintenance, window]);
  const once = () => {
    const now = Math.floor(Date.now() / 1000) * 1000;
    add({ from: new Date(now).toISOString(), until: new Date(now + 3_600_000).toISOString() });
  };
  /** @type {(window: MaintenanceWindow, index: number) => Content} */
  const fields = (window, index) => {
    const at = `maintenance[${index}]`;
    // Emptied, the cron stays in the window, which would otherwise turn into a single one.
    const cron = (/** @type {object} */ attributes) =>
      html`<input ...${attributes} class="mono" required spellcheck=${false} value=${window.cron} onInput=${onText((text) => form.set(`${at}.cron`, text))} />`;
    return html`
      <div class="fields">
        ${
          window.cron === undefined
            ? html`
          <${Field} form=${form} name="${at}.from" type="instant" label=${t("From")} required />
          <${Field} form=${form} name="${at}.until" type="instant" label=${t("To")} required />`
            : html`
          <${Field} form=${form} name="${at}.cron" label=${t("Begins by cron")} control=${cron} />
          <${Field} form=${form} name="${at}.duration" label=${t("Lasts")} required hint=${t("Such as 90s, 30m or 1h30m.")} />
          <${Field} form=${form} name="${at}.zone" label=${t("Time zone")} suggestions=${ZONES} placeholder=${t("The installation's")} />`
        }
        <${Field} form=${form} name="${at}.reason" label=${t("Reason")} placeholder=${t("Optional")} />
      </div>
      <div class="row end"><${Button} icon="trash" label=${t("Remove this window")} onClick=${() => form.set("maintenance", maintenance.toSpliced(index, 1))} /></div>`;
  };
  return html`
    <div class="stack">
      <p class="muted">${t("Nothing of the group starts inside a window, and what is running finishes. Scheduled instants follow their misfire policy; all else waits.")}</p>
      ${maintenance.map(fields)}
      <div class="row">
        <${Button} icon="plus" label=${t("Add a single window")} onClick=${once} />
        <${Button} icon="plus" label=${t("Add a recurring window")} onClick=${() => add({ cron: "0 0 2 ? * SUN", duration: "2h" })} />
      </div>
    </div>`;
}
