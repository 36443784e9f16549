import { html } from "../core/html.js";
import { currentRoute, withQuery } from "../core/router.js";

/**
 * Links that set the URL's `tab`. The first is the default.
 * @param {{tabs: Record<string, string>}} props
 */
export function Tabs({ tabs }) {
  const { path, query } = currentRoute.use();
  const current = query.tab ?? Object.keys(tabs)[0];
  const link = (/** @type {string} */ tab) =>
    html`<a href=${withQuery(`#${path}`, { tab })} aria-current=${tab === current ? "page" : undefined}>${tabs[tab]}</a>`;
  return html`<nav class="tabs">${Object.keys(tabs).map(link)}</nav>`;
}
