import { diffLines } from "../core/diff.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useMemo } from "../lib/hooks.js";

const CONTEXT_LINES = 3;

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value : value == null ? "" : JSON.stringify(value, null, 2));

/**
 * What changed between two texts or documents.
 * @param {{before: unknown, after: unknown}} props
 */
export function Diff({ before, after }) {
  const [a, b] = [asText(before), asText(after)];
  const lines = useMemo(() => diffLines(a, b), [a, b]);
  if (a === b) return html`<p class="muted">${t("No differences")}</p>`;
  const near = lines.map((_, i) =>
    lines.slice(Math.max(0, i - CONTEXT_LINES), i + CONTEXT_LINES + 1).some(({ mark }) => mark !== " "),
  );
  const rows = lines.map(({ mark, text }, i) =>
    near[i] ? html`<div data-mark=${mark}>${mark} ${text}</div>` : near[i - 1] && html`<div class="muted">⋯</div>`,
  );
  return html`<div class="diff" tabindex="0">${rows}</div>`;
}
