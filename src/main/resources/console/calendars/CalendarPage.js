import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { jobHref } from "../core/links.js";
import { useResource } from "../core/resource.js";
import { changeQuery, pathOf } from "../core/router.js";
import { may } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { askToDelete } from "../ui/deletion.js";
import { whenLoaded } from "../ui/loaded.js";
import { Page } from "../ui/Page.js";
import { askToFlipDay, askToImport, editCalendar } from "./dialogs.js";
import { DAY_KINDS, Month } from "./Month.js";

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
      may("editor") &&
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
    const onPick = may("editor") ? (/** @type {CalendarDay} */ day) => askToFlipDay(id, day) : undefined;
    return html`
      <${Page} title=${calendar.name} parent=${[t("Calendars"), "#/calendars"]} actions=${actions}>
        <${Card} title=${String(year)} actions=${years}>
          <div class="legend">
            ${Object.entries(DAY_KINDS).map(([, [label, look]]) => html`<span><span class="day ${look}">8</span>${label}</span>`)}
            ${onPick && html`<small>${t("Choose a day to change it.")}</small>`}
          </div>
          ${whenLoaded(days, (data) => html`<div class="year">${Array.from({ length: 12 }, (_, i) => html`<${Month} days=${data.days.filter(({ date }) => Number(date.slice(5, 7)) === i + 1)} onPick=${onPick} />`)}</div>`)}
        <//>
        ${users.length > 0 && html`<${Card} title=${t("Used by")}><div class="cells">${users}</div><//>`}
      <//>`;
  });
}
