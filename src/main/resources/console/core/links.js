import { html } from "./html.js";
import { pathOf } from "./router.js";

/** @param {{jobKind: string, jobId: number}} owner */
export const jobHref = ({ jobKind, jobId }) => `#/${jobKind === "flow" ? "flows" : "jobs"}/${jobId}`;

/** @param {string} name */
export const groupLink = (name) => html`<a class="muted" href=${pathOf`#/groups/${name}`}>${name}</a>`;

/** @param {string} name */
export const calendarLink = (name) => html`<a href=${pathOf`#/calendars/${name}`}>${name}</a>`;
