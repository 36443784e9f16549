import htm from "../lib/htm.js";
import { h } from "../lib/preact.js";

/** Markup. Whatever is interpolated becomes text or a property, and is never parsed as HTML. */
export const html = /** @type {(strings: TemplateStringsArray, ...values: unknown[]) => Markup} */ (htm.bind(h));
