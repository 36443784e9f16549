import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { Empty } from "./Empty.js";
import { Icon } from "./Icon.js";
import { Notice } from "./Notice.js";

/**
 * What a resource holds once it has loaded, and otherwise why there is nothing.
 * @template T
 * @param {Resource<T>} resource
 * @param {(data: T) => Content} show
 * @returns {Content}
 */
export function whenLoaded({ data, error }, show) {
  if (error?.status === 403)
    return html`<${Empty} icon="ban" title=${t("Your role does not allow this")} hint=${error.message} />`;
  if (error?.status === 404) return html`<${Empty} title=${t("Not found")} hint=${error.message} />`;
  const toldByBanner = error?.unanswered && data !== undefined;
  return html`
    ${error && !toldByBanner ? html`<${Notice} tone="bad">${error.message}<//>` : null}
    ${data === undefined ? !error && html`<div class="loading" role="status" aria-label=${t("Loading")}><${Icon} name="spinner" /></div>` : show(data)}`;
}
