import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { changeQuery, currentRoute } from "../core/router.js";
import { Button } from "./Button.js";
import { Empty } from "./Empty.js";
import { whenLoaded } from "./loaded.js";

/**
 * A table. On a phone each row becomes a block whose cells carry their headings.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string | number} keyOf
 * @param {Column<T>[]} columns
 */
export function dataTable(items, keyOf, columns) {
  const row = (/** @type {T} */ item) => html`
    <tr key=${keyOf(item)}>
      ${columns.map(([head, cell, kind]) => html`<td class=${kind} data-label=${typeof head === "string" ? head : ""}><div>${cell(item)}</div></td>`)}
    </tr>`;
  return html`
    <div class="scroll">
      <table class="data">
        <thead><tr>${columns.map(([head, , kind]) => html`<th scope="col" class=${kind} data-label=${kind?.includes("pick") ? t("Select all on this page") : undefined}>${head}</th>`)}</tr></thead>
        <tbody>${items.map(row)}</tbody>
      </table>
    </div>`;
}

/**
 * The next page is read from its top, by the eye and by the Tab key.
 * @param {string} [cursor]
 */
function turnTo(cursor) {
  changeQuery({ cursor });
  const list = /** @type {HTMLElement | null} */ (document.querySelector(".paged:has(+ .pager)"));
  list?.focus({ preventScroll: true });
  list?.parentElement?.scrollIntoView();
}

/**
 * One page of a list, with the way to the next. The cursor lives in the URL.
 * @template T
 * @param {Resource<Listing<T>>} list
 * @param {Content} whenEmpty
 * @param {(items: T[]) => Content} show
 */
export function pagedList(list, whenEmpty, show) {
  const { cursor } = currentRoute.get().query;
  return whenLoaded(
    list,
    ({ items, next }) => html`
    <div class="paged" tabindex="-1" aria-busy=${list.stale}>${items.length ? show(items) : whenEmpty}</div>
    ${
      (cursor || next) &&
      html`
      <nav class="pager" aria-label=${t("Pages")}>
        <${Button} label=${t("First page")} disabled=${!cursor} onClick=${() => turnTo(undefined)} />
        <${Button} label=${t("Next page")} disabled=${!next || list.stale} onClick=${() => turnTo(next ?? undefined)} />
      </nav>`
    }`,
  );
}

export const nothingMatches = () => html`
  <${Empty} title=${t("Nothing matches these filters")}><${Button} label=${t("Clear filters")} href="#${currentRoute.get().path}" /><//>`;
