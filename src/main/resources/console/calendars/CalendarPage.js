import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { jobHref } from "../core/links.js";
import { useResource } from "../core/resource.js";
import { changeQuery, pathOf } from "../core/router.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { askToDelete } from "../ui/deletion.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { Page } from "../ui/Page.js";
import { mayChange, whyReadOnly } from "../ui/sharing.js";
import { askToFlipDay, editCalendar } from "./dialogs.js";
import { askToImport } from "./importDialog.js";
import { Legend, Year } from "./Month.js";

/** @param {{id: string, query: Query}} props */
export function CalendarPage({ id, query }) {
  const path = pathOf`/calendars/${id}`;
  const year = Number(query.year) || new Date().getFullYear();
  /** @type {Resource<Calendar>} */
  const resource = useResource(path, 15_000);
  /** @type {Resource<{days: CalendarDay[]}>} */
  const days = useResource(`${path}/years/${year}`, 15_000);
  return whenLoaded(resource, (calendar) => {
    const actions =
      mayChange(calendar) &&
      html`
      <${Button} compact icon="trash" label=${t("Delete")} onClick=${() => askToDelete(id, t("A calendar that is in use cannot be deleted."), path, "#/calendars")} />
      <${Button} icon="edit" label=${t("Edit")} onClick=${() => editCalendar(calendar)} />
      <${Button} kind="primary" icon="plus" label=${t("Import dates")} onClick=${() => askToImport(id)} />`;
    const years = html`
      <${Button} compact icon="left" label=${t("Previous year")} onClick=${() => changeQuery({ year: String(year - 1) })} />
      <${Button} compact icon="right" label=${t("Next year")} onClick=${() => changeQuery({ year: String(year + 1) })} />`;
    const users =
      calendar.usedBy?.map(
        (user) =>
          html`<a class="chip" href=${jobHref({ jobKind: user.kind, jobId: user.id })}>${user.group}/${user.name}</a>`,
      ) ?? [];
    const onPick = mayChange(calendar) ? (/** @type {CalendarDay} */ day) => askToFlipDay(id, day) : undefined;
    return html`
      <${Page} title=${calendar.name} parent=${[t("Calendars"), "#/calendars"]} actions=${actions}>
        ${whyReadOnly(calendar)}
        <${Card} title=${String(year)} actions=${years}>
          ${calendar.knownThrough && calendar.knownThrough < `${year}-12-31` && html`<${Notice}>${t("This calendar is complete only through {date}. After that it knows no holidays.", { date: calendar.knownThrough })}<//>`}
          <${Legend}>${onPick && html`<small>${t("Choose a day to change it.")}</small>`}<//>
          ${whenLoaded(days, (data) => html`<${Year} days=${data.days} onPick=${onPick} />`)}
        <//>
        ${users.length > 0 && html`<${Card} title=${t("Used by")}><div class="cells">${users}</div><//>`}
      <//>`;
  });
}
