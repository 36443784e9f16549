import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { pathOf } from "../core/router.js";
import { Notice } from "../ui/Notice.js";

/** @param {{calendar: ExpiringCalendar}} props */
export function RunningOut({ calendar: { name, knownThrough, group, users, usedBy } }) {
  const more = users > usedBy.length ? ` ${t("and {count} more", { count: users - usedBy.length })}` : "";
  const followers = usedBy.map((user) => `${group}/${user}`).join(", ") + more;
  return html`
    <${Notice} action=${html`<a href=${pathOf`#/calendars/${name}`}>${t("Import dates")}</a>`}>
      ${t("The calendar {name} is complete only through {date}. Followed by {followers}.", { name, date: knownThrough, followers })}
    <//>`;
}
