import { loadLibrary } from "../core/files.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useLoader } from "../core/resource.js";
import { lookOf } from "../core/states.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../lib/hooks.js";
import { Empty } from "../ui/Empty.js";
import { Icon } from "../ui/Icon.js";
import { whenLoaded } from "../ui/loaded.js";
import { workOf } from "./steps.js";

const BOX = { width: 164, height: 52 };

/** Laying out more would hold up the tab, and nobody could read the result. */
const MAX_STEPS = 300;
const MAX_LINKS = 1000;

/**
 * The best layout takes a second for a wide graph, so a larger one gets the quick one. Dagre doubles each link's length
 * to put a rank for labels between the steps, and orders those ranks too; links of half a rank do without them.
 */
const MAX_STEPS_LAID_OUT_BEST = 50;
const BEST = { ranker: "network-simplex", ranksep: 40, minlen: 1, endPoints: 2 };
const QUICK = { ranker: "tight-tree", ranksep: 80, minlen: 0.5, endPoints: 1 };

/** A wide graph shrinks to fit its frame while it stays readable, and scrolls beyond that. */
const LEAST_ZOOM = 0.7;
const MARGINS = 50;

/** @typedef {FlowStep & {state?: string, waitingFor?: string | null}} DrawnStep */

/** @param {[name: string, after: string[]][]} shape */
function layOut(shape) {
  const { ranker, ranksep, minlen, endPoints } = shape.length > MAX_STEPS_LAID_OUT_BEST ? QUICK : BEST;
  const graph = new window.dagre.graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 20, ranksep, ranker });
  const positions = new Map(shape.map(([name], i) => [name, String(i)]));
  for (const i of shape.keys()) graph.setNode(String(i), { ...BOX });
  for (const [i, [, after]] of shape.entries()) {
    for (const before of after) {
      const from = positions.get(before);
      if (from !== undefined) graph.setEdge(from, String(i), { minlen });
    }
  }
  window.dagre.layout(graph);
  const links = graph.edges().map((edge) => {
    const [from, to] = [graph.node(edge.v), graph.node(edge.w)];
    // The points at either end only lead to a box's border; the rest steer round other boxes.
    const points = [
      { x: from.x + BOX.width / 2, y: from.y },
      ...graph.edge(edge).points.slice(endPoints, -endPoints),
      { x: to.x - BOX.width / 2 - 2, y: to.y },
    ];
    const curve = points.map(({ x, y }, i) =>
      i ? `C${(points[i - 1].x + x) / 2} ${points[i - 1].y} ${(points[i - 1].x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`,
    );
    return { target: Number(edge.w), path: `${curve.join("")}m-5 -4l5 4l-5 4` };
  });
  return {
    size: { width: graph.graph().width, height: graph.graph().height },
    boxes: shape.map((_, i) => graph.node(String(i))),
    links,
  };
}

/**
 * Scrolls the frame, and not the page, to a chosen step that is out of view.
 * @param {HTMLElement | null} frame
 */
function reveal(frame) {
  const step = frame?.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
  if (!frame || !step) return;
  const { left, right, top, bottom, width, height } = frame.getBoundingClientRect();
  if (step.left < left || step.right > right) frame.scrollLeft += step.left - left - (width - step.width) / 2;
  if (step.top < top || step.bottom > bottom) frame.scrollTop += step.top - top - (height - step.height) / 2;
}

/**
 * Steps and their order. Dashed links lead to steps that do not wait for a success.
 * @param {{steps: DrawnStep[], chosen?: string, onPick?: (name: string) => void}} props
 */
export function Graph({ steps, chosen, onPick }) {
  const library = useLoader("dagre", () => loadLibrary("dagre"), 0);
  const shape = JSON.stringify(steps.map(({ name = "", after = [] }) => [name, after]));
  const tooLarge = steps.length > MAX_STEPS || steps.flatMap(({ after = [] }) => after).length > MAX_LINKS;
  const layout = useMemo(
    () => (library.data && steps.length && !tooLarge ? layOut(JSON.parse(shape)) : undefined),
    [library.data, shape],
  );
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const [zoom, setZoom] = useState(1);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !layout) return;
    const fit = () =>
      setZoom(Math.max(LEAST_ZOOM, Math.min(1, (element.clientWidth - MARGINS) / (layout.size.width ?? 1))));
    const observer = new ResizeObserver(fit);
    observer.observe(element);
    fit();
    return () => observer.disconnect();
  }, [layout]);
  useLayoutEffect(() => reveal(frame.current), [layout, chosen, zoom]);
  if (!steps.length) return null;
  if (tooLarge) return html`<${Empty} icon="flow" title=${t("Too many steps to draw")} />`;
  return whenLoaded(
    { data: layout, error: library.error },
    ({ size, boxes, links }) => html`
    <div class="graph-frame" ref=${frame}><div class="graph" style=${{ ...size, zoom: String(zoom) }}>
      <svg aria-hidden="true" ...${size}>${links.map(({ target, path }) => html`<path d=${path} class=${(steps[target].when ?? "success") === "success" ? "" : "conditional"} />`)}</svg>
      ${steps.map((step, i) => {
        const { name = "", state, waitingFor } = step;
        const { label, tone, icon } = state ? lookOf(state) : { ...workOf(step), tone: "quiet" };
        const style = { ...BOX, left: boxes[i].x - BOX.width / 2, top: boxes[i].y - BOX.height / 2 };
        return html`
          <button type="button" class="step ${state === "waiting" && !waitingFor ? "quiet" : tone}" style=${style} title=${waitingFor ? `${name}: ${waitingFor}` : name} data-step=${name} aria-pressed=${name === chosen} disabled=${!onPick} onClick=${() => onPick?.(name)}>
            <span class="cell"><${Icon} name=${icon} /></span><span><span class="name clip">${name}</span><span class="sub clip">${label}</span></span>
          </button>`;
      })}
    </div></div>`,
  );
}
