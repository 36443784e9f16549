import { html } from "../core/html.js";
import { useState } from "../lib/hooks.js";
import { Icon } from "./Icon.js";

/**
 * Settings that few people need, folded away.
 * @param {{title: string, hint?: string, open?: boolean, children?: Content}} props
 */
export function Fold({ title, hint, open, children }) {
  const [startsOpen] = useState(open);
  return html`
    <details class="card fold" open=${startsOpen}>
      <summary><${Icon} name="right" /><h2>${title}</h2><span class="muted">${hint}</span></summary>
      <div class="card-body">${children}</div>
    </details>`;
}
