import { html } from "../core/html.js";
import { Icon } from "./Icon.js";

/** @param {{icon?: string, title: string, hint?: string, children?: Content}} props */
export function Empty({ icon = "search", title, hint, children }) {
  return html`<div class="empty"><${Icon} name=${icon} /><strong>${title}</strong>${hint && html`<p>${hint}</p>`}${children}</div>`;
}
