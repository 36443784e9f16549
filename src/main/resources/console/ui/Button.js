import { html } from "../core/html.js";
import { Icon } from "./Icon.js";

/**
 * A button, or with `href` a link that looks like one. `compact` shows the icon alone and keeps the label as its name.
 * A `busy` one shows that it is at work and does nothing, but keeps the focus, which a disabled one would lose.
 * @param {{label: string, icon?: string, kind?: string, href?: string, compact?: boolean, submit?: boolean, disabled?: boolean, busy?: boolean, onClick?: () => void}} props
 */
export function Button({ label, icon, kind = "", href, compact, submit, disabled, busy, onClick }) {
  const shared = {
    class: `button ${kind} ${compact ? "compact" : ""}`,
    ...(compact && { title: label, "aria-label": label }),
  };
  const content = html`${(busy || icon) && html`<${Icon} name=${busy ? "spinner" : icon} />`}${!compact && label}`;
  return href && !disabled
    ? html`<a ...${shared} href=${href}>${content}</a>`
    : html`<button ...${shared} type=${submit ? "submit" : "button"} disabled=${disabled} aria-disabled=${busy} onClick=${() => busy || onClick?.()}>${content}</button>`;
}
