import { html } from "../core/html.js";

/** @param {{title?: string, actions?: Content, flush?: boolean, children?: Content}} props */
export function Card({ title, actions, flush, children }) {
  return html`
    <section class="card">
      ${title && html`<header><h2>${title}</h2><div class="row">${actions}</div></header>`}
      <div class=${flush ? "flush" : "card-body"}>${children}</div>
    </section>`;
}
