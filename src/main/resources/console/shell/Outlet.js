import { TokensPage } from "../access/TokensPage.js";
import { UsersPage } from "../access/UsersPage.js";
import { AlertsPage } from "../alerts/AlertsPage.js";
import { AuditPage } from "../audit/AuditPage.js";
import { CalendarPage } from "../calendars/CalendarPage.js";
import { CalendarsPage } from "../calendars/CalendarsPage.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { currentRoute } from "../core/router.js";
import { FlowEditorPage } from "../editor/FlowEditorPage.js";
import { JobEditorPage } from "../editor/JobEditorPage.js";
import { FlowPage } from "../flows/FlowPage.js";
import { FlowRunPage } from "../flows/FlowRunPage.js";
import { FlowsPage } from "../flows/FlowsPage.js";
import { GroupPage } from "../groups/GroupPage.js";
import { GroupsPage } from "../groups/GroupsPage.js";
import { JobPage } from "../jobs/JobPage.js";
import { JobsPage } from "../jobs/JobsPage.js";
import { useErrorBoundary } from "../lib/hooks.js";
import { OverviewPage } from "../overview/OverviewPage.js";
import { ResourcePage } from "../resources/ResourcePage.js";
import { ResourcesPage } from "../resources/ResourcesPage.js";
import { FirePage } from "../runs/FirePage.js";
import { RunPage } from "../runs/RunPage.js";
import { RunsPage } from "../runs/RunsPage.js";
import { Button } from "../ui/Button.js";
import { Empty } from "../ui/Empty.js";
import { Notice } from "../ui/Notice.js";

/** The first match wins. `*` stands for one segment, which the page gets as `id`. */
const PAGES = Object.entries({
  "/": OverviewPage,
  "/jobs": JobsPage,
  "/jobs/new": JobEditorPage,
  "/jobs/*": JobPage,
  "/jobs/*/edit": JobEditorPage,
  "/runs": RunsPage,
  "/runs/*": RunPage,
  "/fires/*": FirePage,
  "/flows": FlowsPage,
  "/flows/new": FlowEditorPage,
  "/flows/*": FlowPage,
  "/flows/*/edit": FlowEditorPage,
  "/flow-runs/*": FlowRunPage,
  "/groups": GroupsPage,
  "/groups/*": GroupPage,
  "/calendars": CalendarsPage,
  "/calendars/*": CalendarPage,
  "/resources": ResourcesPage,
  "/resources/*": ResourcePage,
  "/alerts": AlertsPage,
  "/users": UsersPage,
  "/tokens": TokensPage,
  "/audit": AuditPage,
});

/**
 * The page that a path names.
 * @param {{path: string}} props
 */
export function Outlet({ path }) {
  const [crash] = useErrorBoundary((error) => console.error(error));
  const { query } = currentRoute.use();
  if (crash)
    return html`<${Notice} tone="bad">${t("This page could not be shown: {reason}", { reason: String(crash) })}<//>`;
  for (const [pattern, page] of PAGES) {
    const match = path.match(`^${pattern.replace("*", "([^/]+)")}/?$`);
    if (match)
      return html`<${page} id=${match[1] && new URLSearchParams(`id=${match[1].replaceAll("+", "%2B")}`).get("id")} query=${query} />`;
  }
  return html`<${Empty} title=${t("Not found")}><${Button} label=${t("Overview")} href="#/" /><//>`;
}
