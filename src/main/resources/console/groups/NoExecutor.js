import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf } from "../core/router.js";
import { Button } from "../ui/Button.js";
import { Notice } from "../ui/Notice.js";

/**
 * A group's live executors.
 * @param {string} group
 */
export function useExecutors(group) {
  /** @type {Resource<Group>} */
  const { data } = useResource(group ? pathOf`/groups/${group}` : null, 10_000);
  return data?.executors ?? [];
}

/** @param {{group: string}} props */
export function NoExecutor({ group }) {
  const action = html`<${Button} label=${t("Connect an executor")} href=${pathOf`#/groups/${group}`} />`;
  return html`<${Notice} action=${action}>${t("Group {group} has no executor, so its jobs cannot run.", { group })}<//>`;
}
