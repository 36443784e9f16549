import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { Button } from "./Button.js";
import { announce } from "./Toasts.js";

/** @param {{text: string}} props */
export function Snippet({ text }) {
  // Browsers offer the clipboard only over HTTPS and on localhost.
  const copy =
    navigator.clipboard &&
    html`<${Button} compact icon="copy" label=${t("Copy")} onClick=${() => announce(navigator.clipboard.writeText(text), t("Copied"))} />`;
  return html`<div class="snippet"><pre tabindex="0">${text}</pre>${copy}</div>`;
}
