import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { Notice } from "../ui/Notice.js";

const IN_CODE = "code:";

/**
 * Where a job or flow is declared, if that is not the console.
 * @param {{source?: string | null}} props
 */
export function Declared({ source }) {
  if (!source) return null;
  const text = source.startsWith(IN_CODE)
    ? t("It is declared in the code of {name}. Edits here last until that application next starts; a pause stays.", {
        name: source.slice(IN_CODE.length),
      })
    : t("It is declared in {name}. Edits here last until that is next applied; a pause stays.", { name: source });
  return html`<${Notice} tone="quiet">${text}<//>`;
}
