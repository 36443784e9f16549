import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useEffect, useState } from "../lib/hooks.js";

/**
 * The ticked rows of a page. Only rows in view count, so an action never reaches one that a filter has hidden.
 * @param {string} view a change of it clears the selection
 * @param {Job[]} jobs
 */
export function useSelection(view, jobs) {
  const [ticked, setTicked] = useState(/** @type {number[]} */ ([]));
  useEffect(() => setTicked([]), [view]);
  const inView = jobs.map((job) => job.id);
  const ids = ticked.filter((id) => inView.includes(id));
  const all = ids.length > 0 && ids.length === inView.length;
  /** @type {Column<Job>} */
  const column = [
    html`<input type="checkbox" aria-label=${t("Select all on this page")} checked=${all} indeterminate=${ids.length > 0 && !all} onChange=${() => setTicked(all ? [] : inView)} />`,
    ({ id, name }) =>
      html`<input type="checkbox" aria-label=${t("Select {name}", { name })} checked=${ids.includes(id)} onChange=${() => setTicked(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id])} />`,
    "tight pick",
  ];
  return { ids, column, clear: () => setTicked([]) };
}
