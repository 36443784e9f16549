import { formatCount, formatInstant, wallClock } from "../core/format.js";
import { html } from "../core/html.js";
import { darkTheme, displayZone } from "../core/preferences.js";
import { useEffect, useRef, useState } from "../lib/hooks.js";
import uPlot from "../lib/uplot.js";

const HEIGHT = 170;

/** @typedef {{label: string, tone: Tone, values: (number | null)[]}} Series */
/** @typedef {{label: string, times: string[], series: Series[], lines?: boolean, format?: (value: number) => string}} ChartProps */

/** @param {string} name */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/**
 * Bars are stacked by drawing running totals, the tallest first.
 * @param {ChartProps} props
 * @returns {uPlot.AlignedData}
 */
function plotted({ times, series, lines }) {
  const stacked = series.map((_, first) =>
    times.map((_, i) => series.slice(first).reduce((sum, { values }) => sum + (values[i] ?? 0), 0)),
  );
  return [times.map((time) => Date.parse(time) / 1000), ...(lines ? series.map(({ values }) => values) : stacked)];
}

/**
 * @param {ChartProps} props
 * @param {(index: number | null) => void} onPoint
 * @returns {uPlot.Options}
 */
function plotOptions({ series, lines, format = formatCount }, onPoint) {
  const axis = { stroke: colour("muted"), font: `11px ${colour("font")}`, ticks: { show: false } };
  const bars = uPlot.paths.bars?.({ size: [0.7, 28] });
  /** @type {(seconds: number, step: number) => string} */
  const tick = (seconds, step) =>
    step >= 86_400 ? wallClock(seconds * 1000).date.slice(5) : wallClock(seconds * 1000).time.slice(0, 5);
  return {
    width: 0,
    height: HEIGHT,
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    hooks: { setCursor: [(plot) => onPoint(plot.cursor.idx ?? null)] },
    scales: {
      x: {
        range: (plot, min, max) => {
          const half = (max - min) / Math.max(1, plot.data[0].length - 1) / 2;
          return [min - half, max + half];
        },
      },
      y: { range: (_, __, max) => [0, Math.max(4, max * 1.1)] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        gap: 8,
        space: 64,
        grid: { show: false },
        values: (_, ticks, __, ___, step) => ticks.map((seconds) => tick(seconds, step)),
      },
      {
        ...axis,
        size: (_, labels) => 12 + 7 * Math.max(0, ...(labels ?? []).map(({ length }) => length)),
        space: 34,
        grid: { stroke: colour("line"), width: 1 },
        values: (_, ticks) => ticks.map((value) => (Number.isInteger(value) ? format(value) : "")),
      },
    ],
    series: [
      {},
      ...series.map(({ tone }, i) => {
        const paint = colour(`${tone}-mark`);
        return lines
          ? { stroke: paint, width: 2, dash: i ? [] : [4, 4], points: { show: true, size: 5, fill: paint } }
          : { fill: paint, width: 0, paths: bars, points: { show: false } };
      }),
    ],
  };
}

/**
 * Values over time. The legend gives the figures under the pointer.
 * @param {ChartProps} props
 */
export function Chart(props) {
  const { label, times, series, lines, format = formatCount } = props;
  const host = useRef(/** @type {HTMLElement | null} */ (null));
  const plot = useRef(/** @type {uPlot | null} */ (null));
  const [point, setPoint] = useState(/** @type {number | null} */ (null));
  useEffect(() => {
    const element = /** @type {HTMLElement} */ (host.current);
    const made = new uPlot({ ...plotOptions(props, setPoint), width: element.clientWidth }, plotted(props), element);
    const observer = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [darkTheme.use(), displayZone.use()]);
  useEffect(() => plot.current?.setData(plotted(props)), [times, series]);
  const figure = (/** @type {Series} */ { values }) => {
    const value =
      point === null
        ? lines
          ? values.findLast((v) => v !== null)
          : values.map(Number).reduce((a, b) => a + b, 0)
        : values[point];
    return value == null ? "–" : format(value);
  };
  return html`
    <div class="chart" ref=${host} role="img" aria-label=${label}></div>
    <div class="legend">
      ${series.toReversed().map((one) => html`<span><span class="dot ${one.tone}"></span>${one.label} <b>${figure(one)}</b></span>`)}
      <small>${point !== null && times[point] ? formatInstant(times[point]) : displayZone.get()}</small>
    </div>`;
}
