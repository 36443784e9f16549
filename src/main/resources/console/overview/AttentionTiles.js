import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { withQuery } from "../core/router.js";
import { Icon } from "../ui/Icon.js";

/** @param {{attention: Attention, group?: string}} props */
export function AttentionTiles({ attention, group }) {
  const { failing } = attention;
  /** @type {[label: string, count: number, tone: Tone, icon: string, href: string][]} */
  const tiles = [
    [
      t("Failing jobs"),
      failing.count - failing.flows,
      "bad",
      "cross",
      withQuery("#/jobs", { state: "failing", group }),
    ],
    [t("Failing flows"), failing.flows, "bad", "flow", withQuery("#/flows", { state: "failing", group })],
    [
      t("Late"),
      attention.late.count,
      "warn",
      "clock",
      withQuery("#/runs", { state: "scheduled,waiting", to: new Date().toISOString(), group }),
    ],
    [t("Waiting"), attention.waiting.count, "warn", "hourglass", withQuery("#/runs", { state: "waiting", group })],
    [t("Groups with no executor"), attention.groupsWithoutExecutor.length, "bad", "server", "#/groups"],
  ];
  return html`<div class="tiles">${tiles.map(
    ([label, count, tone, icon, href]) => html`
    <a class="card tile ${count ? tone : "quiet"}" href=${href}><span class="row">${label}<${Icon} name=${icon} /></span><b>${formatCount(count)}</b></a>`,
  )}</div>`;
}
