import { html } from "../core/html.js";
import { Icon } from "./Icon.js";

/** @param {{tone?: Tone, action?: Content, children?: Content}} props */
export function Notice({ tone = "warn", action, children }) {
  const icon = tone === "good" ? "check" : tone === "bad" || tone === "warn" ? "warning" : "bell";
  return html`<div class="notice ${tone}" role=${tone === "bad" ? "alert" : "status"}><${Icon} name=${icon} /><div>${children}</div>${action}</div>`;
}
