import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf, withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { WEEKDAY_WORDS } from "../core/words.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { Page } from "../ui/Page.js";
import { Time } from "../ui/Time.js";
import { dataTable, pagedList } from "../ui/table.js";
import { editCalendar } from "./dialogs.js";

/** @param {{query: Query}} props */
export function CalendarsPage({ query: { cursor } }) {
  /** @type {Resource<Listing<Calendar>>} */
  const calendars = useResource(withQuery("/calendars", { cursor }), 15_000);
  const create =
    may("editor") &&
    html`<${Button} kind="primary" icon="plus" label=${t("New calendar")} onClick=${() => editCalendar()} />`;
  const empty = html`<${Empty} icon="calendar" title=${t("No calendars yet")} hint=${t("A calendar says which days are worked, so that schedules can skip or move holidays.")}>${create}<//>`;
  return html`
    <${Page} title=${t("Calendars")} actions=${create}>
      <${Card} flush>
        ${pagedList(calendars, empty, (items) =>
          dataTable(items, (calendar) => calendar.name, [
            [t("Name"), ({ name }) => html`<a class="name" href=${pathOf`#/calendars/${name}`}>${name}</a>`, "lead"],
            [t("Working week"), (calendar) => calendar.workingWeek.map((day) => WEEKDAY_WORDS[day]).join(" ")],
            [t("Holidays"), (calendar) => formatCount(calendar.holidays.length), "number"],
            [t("Make-up working days"), (calendar) => formatCount(calendar.workingDays.length), "number"],
            [t("Complete through"), (calendar) => calendar.knownThrough ?? ""],
            [t("Saved"), (calendar) => html`<${Time} relative at=${calendar.updatedAt} />`, "number"],
          ]),
        )}
      <//>
    <//>`;
}
