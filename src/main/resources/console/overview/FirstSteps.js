import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { Button } from "../ui/Button.js";
import { Notice } from "../ui/Notice.js";

/** Shown until there is a job. */
export function FirstSteps() {
  /** @type {Resource<Listing<Job>>} */
  const jobs = useResource("/jobs?limit=1", 0);
  if (jobs.data?.items.length !== 0) return null;
  const action = html`<${Button} kind="primary" label=${t("Go to groups")} href="#/groups" />`;
  return html`<${Notice} tone="busy" action=${action}>${t("There are no jobs yet. Create a group, connect an executor to it, then add a job.")}<//>`;
}
