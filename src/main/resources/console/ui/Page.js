import { html } from "../core/html.js";
import { useEffect } from "../lib/hooks.js";
import { Icon } from "./Icon.js";

/** @param {{title: string, parent?: [string, string], badge?: Content, lead?: Content, actions?: Content, children?: Content}} props */
export function Page({ title, parent, badge, lead, actions, children }) {
  useEffect(() => {
    document.title = `${title} · Carillon`;
  }, [title]);
  return html`
    <header class="page-head">
      <div>
        ${parent && html`<a class="crumb" href=${parent[1]}><${Icon} name="left" />${parent[0]}</a>`}
        <div class="row"><h1>${title}</h1>${badge}</div>
        ${lead && html`<p class="muted">${lead}</p>`}
      </div>
      <div class="row">${actions}</div>
    </header>
    <div class="stack">${children}</div>`;
}
