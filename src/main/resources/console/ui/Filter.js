import { onText } from "../core/form.js";
import { instantOfLocal, localOfInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { displayZone } from "../core/preferences.js";
import { useSettled } from "../core/resource.js";
import { changeQuery, currentRoute } from "../core/router.js";
import { useEffect, useLayoutEffect, useState } from "../lib/hooks.js";
import { Icon } from "./Icon.js";
import { optionList } from "./options.js";

/**
 * A filter that lives in the URL: a choice if it has options, an instant, or else text.
 * @param {{name: string, label: string, options?: Options, instant?: boolean}} props
 */
export function Filter({ name, label, options, instant }) {
  const value = currentRoute.use().query[name] ?? "";
  const [text, setText] = useState(value);
  const settled = useSettled(text);
  const apply = (/** @type {string} */ next) => changeQuery({ [name]: next });
  useLayoutEffect(() => {
    if (value !== settled) setText(value);
  }, [value]);
  useEffect(() => {
    if (settled !== value) apply(settled);
  }, [settled]);
  if (options) {
    return html`<select name=${name} aria-label=${label} value=${value} onChange=${onText(apply)}><option value="">${label}</option>${optionList(options, value)}</select>`;
  }
  if (instant) {
    const shown = Date.parse(value) ? localOfInstant(value).slice(0, 16) : "";
    return html`<label class="row muted">${label}<input type="datetime-local" name=${name} max="9999-12-31T23:59" title=${displayZone.get()} value=${shown} onChange=${onText((local) => apply(local && instantOfLocal(local)))} /></label>`;
  }
  return html`<label class="search"><${Icon} name="search" /><input type="search" name=${name} aria-label=${label} placeholder=${label} value=${text} onInput=${onText(setText)} /></label>`;
}
