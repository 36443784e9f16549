import { formatElapsed, formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { currentRoute } from "../core/router.js";
import { may } from "../core/session.js";
import { isLive } from "../core/states.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Facts } from "../ui/Facts.js";
import { timelineBar } from "../ui/marks.js";
import { dataTable } from "../ui/table.js";
import { askToKill, askToRerunShard } from "./actions.js";
import { ShardGrid } from "./ShardGrid.js";

/**
 * @param {Run} run
 * @returns {[string, Content][]}
 */
export const runFacts = (run) => [
  [t("Executor"), run.executor],
  [
    t("Progress"),
    run.progress !== null && html`<progress max="100" value=${run.progress}></progress> ${run.progress}%`,
  ],
  [
    t("Instants"),
    run.instants > 1 &&
      t("{count}, through {last}", { count: run.instants, last: formatInstant(run.lastInstant ?? run.scheduledAt) }),
  ],
  [
    t("Result that came after it was given up"),
    run.lateResult && html`<${Badge} state=${run.lateResult.state} /> ${run.lateResult.message}`,
  ],
];

/**
 * A grid of a fire's shards, and a timeline of their attempts. With many shards, the timeline is of the chosen one.
 * @param {{fire: Fire, chosen: Run}} props
 */
export function Attempts({ fire, chosen }) {
  const shards = [...new Map(fire.runs.map((run) => [run.shardIndex, run])).values()];
  const listed = fire.runs.length > 24 ? fire.runs.filter((run) => run.shardIndex === chosen.shardIndex) : fire.runs;
  const href = (/** @type {Run} */ run) => `#${currentRoute.get().path}?run=${run.id}`;
  const title = (/** @type {Run} */ run) =>
    shards.length > 1
      ? t("Shard {index}, attempt {attempt}", { index: run.shardIndex, attempt: run.attempt })
      : t("Attempt {attempt}", { attempt: run.attempt });
  const buttons = (/** @type {Run} */ run) =>
    isLive(run.state)
      ? html`<${Button} compact icon="stop" label=${t("Kill")} onClick=${() => askToKill(`/runs/${run.id}`, title(run), run.state)} />`
      : shards.length > 1 &&
        shards.includes(run) &&
        html`<${Button} compact icon="again" label=${t("Run again")} onClick=${() => askToRerunShard(run, title(run))} />`;
  return html`
    <${Card} flush title=${t("Shards and attempts")}>
      ${shards.length > 1 && html`<${ShardGrid} shards=${shards} chosen=${chosen} title=${title} href=${href} />`}
      ${dataTable(listed, (run) => run.id, [
        [
          t("Run"),
          (run) =>
            html`<a class="name" href=${href(run)} aria-current=${run === chosen ? "true" : undefined}>${title(run)}</a><span class="sub">${run.executor}</span>`,
          "lead",
        ],
        [
          t("State"),
          (run) =>
            html`<${Badge} state=${run.state} /> ${isLive(run.state) && run.progress !== null && `${run.progress}%`}`,
          "tight",
        ],
        [t("Timeline"), (run) => timelineBar(run, fire), "timeline"],
        [t("Took"), formatElapsed, "number"],
        [t("Message"), (run) => html`<span class=${run === chosen ? "" : "clip"}>${run.message}</span>`, "message"],
        ["", (run) => may("operator", fire.group) && buttons(run), "actions"],
      ])}
      ${chosen.lateResult && html`<div class="card-body"><${Facts} items=${runFacts(chosen)} /></div>`}
    <//>`;
}
