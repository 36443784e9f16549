import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { lookOf, RUN_STATES } from "../core/states.js";
import { useState } from "../lib/hooks.js";
import { arrowsAmong } from "../ui/arrows.js";
import { Button } from "../ui/Button.js";
import { stateCell } from "../ui/marks.js";
import { Segments } from "../ui/Segments.js";

const CELLS_AT_ONCE = 200;
/** More than this cannot be taken in at a glance, and are counted by state. */
const FEW = 24;

/**
 * A square for the latest attempt at each shard. A fan-out has up to 10,000, of which the few that failed must be found.
 * @param {{shards: Run[], chosen: Run, title: (run: Run) => string, href: (run: Run) => string}} props
 */
export function ShardGrid({ shards, chosen, title, href }) {
  const [only, setOnly] = useState("");
  const [most, setMost] = useState(CELLS_AT_ONCE);
  const inState = (/** @type {string} */ state) => shards.filter((run) => !state || run.state === state);
  const states = ["", ...RUN_STATES].filter((state) => state === only || inState(state).length);
  const label = (/** @type {string} */ state) =>
    `${state ? lookOf(state).label : t("All")} ${formatCount(inState(state).length)}`;
  const matching = inState(only);
  const drawn = matching.slice(0, most);
  const isChosen = (/** @type {Run} */ run) => run.shardIndex === chosen.shardIndex;
  const tabStop = drawn.find(isChosen) ?? drawn[0];
  return html`
    ${shards.length > FEW && html`<div class="toolbar"><${Segments} label=${t("State")} options=${Object.fromEntries(states.map((state) => [state, label(state)]))} value=${only} onChange=${setOnly} /></div>`}
    <div class="toolbar cells" onKeyDown=${arrowsAmong(".cell")}>
      ${drawn.map((run) => stateCell(run.state, title(run), href(run), { current: isChosen(run), tabStop: run === tabStop }))}
      ${matching.length > most && html`<${Button} kind="plain" label=${t("Show more")} onClick=${() => setMost(most * 2)} />`}
    </div>`;
}
