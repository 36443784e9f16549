import { html } from "../core/html.js";
import { Icon } from "./Icon.js";

/**
 * A button, or with `href` a link that looks like one. `compact` shows the icon alone and keeps the label as its name.
 * @param {{label: string, icon?: string, kind?: string, href?: string, compact?: boolean, submit?: boolean, disabled?: boolean, onClick?: () => void}} props
 */
export function Button({ label, icon, kind = "", href, compact, submit, disabled, onClick }) {
  const shared = {
    class: `button ${kind} ${compact ? "compact" : ""}`,
    ...(compact && { title: label, "aria-label": label }),
  };
  const content = html`${icon && html`<${Icon} name=${icon} />`}${!compact && label}`;
  return href
    ? html`<a ...${shared} href=${href}>${content}</a>`
    : html`<button ...${shared} type=${submit ? "submit" : "button"} disabled=${disabled} onClick=${() => onClick?.()}>${content}</button>`;
}
