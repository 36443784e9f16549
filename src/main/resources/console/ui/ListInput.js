import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { Icon } from "./Icon.js";
import { optionList } from "./options.js";

/**
 * What was typed or pasted, in pieces if it is a list of addresses or of known names. Other names may hold spaces and commas.
 * @param {string} typed
 * @param {string[]} known
 */
function itemsOf(typed, known) {
  const pieces = typed
    .replace(/[^,;，；<>@]*<([^<>\s]+@[^<>\s]+)>/g, " $1 ")
    .split(/[\s,;，；、]+/)
    .filter(Boolean);
  const isItem = (/** @type {string} */ piece) =>
    known.includes(piece) || /@|:\/\/|^[\d.]{7,}(\/\d+)?$|:.*:/.test(piece);
  // One mistyped address must not glue the others together.
  const isList = pieces.every(isItem) || pieces.filter((piece) => piece.includes("@")).length > 1;
  return isList && !known.includes(typed) ? pieces : [typed];
}

/**
 * Several names. Enter, choosing a suggestion or leaving the box adds what was typed.
 * @param {{values: string[], suggestions?: string[], attributes: Record<string, unknown>, onChange: (values: string[]) => void}} props
 */
export function ListInput({ values, suggestions = [], attributes, onChange }) {
  const list = `${attributes.id}-list`;
  const add = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const typed = input.value.trim();
    input.value = "";
    if (typed) onChange([...new Set([...values, ...itemsOf(typed, suggestions)])]);
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    add(event);
  };
  const chip = (/** @type {string} */ value) => html`
    <span class="chip" key=${value}>${value}
      <button type="button" aria-label=${t("Remove {name}", { name: value })} onClick=${() => onChange(values.filter((other) => other !== value))}><${Icon} name="cross" /></button>
    </span>`;
  return html`
    <div class="chips">
      ${values.map(chip)}
      <input ...${attributes} list=${list} onChange=${add} onKeyDown=${onKeyDown} />
      <datalist id=${list}>${optionList(suggestions.filter((name) => !values.includes(name)))}</datalist>
    </div>`;
}
