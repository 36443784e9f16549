import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useEffect, useState } from "../lib/hooks.js";

/**
 * The ticked rows of a page, or all that match less the rows that were then unticked. Only rows in view count as ticked,
 * so an action never reaches one that a filter has hidden.
 * @param {string} view a change of it clears the selection
 * @param {Job[]} jobs
 */
export function useSelection(view, jobs) {
  // With `everything`, the marked rows are those that are left out.
  const [{ everything, marked }, setState] = useState({ everything: false, marked: /** @type {number[]} */ ([]) });
  const only = (/** @type {number[]} */ ids) => setState({ everything: false, marked: ids });
  useEffect(() => only([]), [view]);
  const inView = jobs.map((job) => job.id);
  const ids = inView.filter((id) => marked.includes(id) !== everything);
  const all = ids.length > 0 && ids.length === inView.length;
  const toggle = (/** @type {number} */ id) =>
    setState({ everything, marked: marked.includes(id) ? marked.filter((other) => other !== id) : [...marked, id] });
  const pageBox = html`<input type="checkbox" aria-label=${t("Select all on this page")} checked=${all} indeterminate=${ids.length > 0 && !all} onChange=${() => only(all ? [] : inView)} />`;
  /** @type {Column<Job>} */
  const column = [
    pageBox,
    ({ id, name }) =>
      html`<input type="checkbox" aria-label=${t("Select {name}", { name })} checked=${ids.includes(id)} onChange=${() => toggle(id)} />`,
    "tight pick",
  ];
  return {
    ids,
    everything,
    leftOut: everything ? marked : [],
    column,
    widen: () => setState({ everything: true, marked: [] }),
    narrow: () => only(ids),
    clear: () => only([]),
  };
}
