import { api } from "../core/api.js";
import { formatMillis } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useLoader } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { Chart } from "../ui/Chart.js";

const HOUR_MS = 3_600_000;

/**
 * Totals for each of the last hours, with zeros for those that had no runs.
 * @param {string} path
 * @param {number} count
 * @param {string} [group]
 * @returns {Resource<HourTotals[]>}
 */
export function useHours(path, count, group) {
  const length = Math.min(Math.max(count || 24, 2), 24 * 31);
  return useLoader(
    withQuery(path, { length, group }),
    async (signal) => {
      const first = (Math.floor(Date.now() / HOUR_MS) - length + 1) * HOUR_MS;
      /** @type {Listing<HourTotals>} */
      const { items } = await api.get(
        withQuery(path, { group, from: new Date(first).toISOString() }),
        undefined,
        signal,
      );
      const byHour = new Map(items.map((totals) => [Date.parse(totals.hour), totals]));
      const none = { succeeded: 0, failed: 0, stopped: 0, skipped: 0, meanLateMs: null, maxLateMs: null };
      return Array.from(
        { length },
        (_, i) => byHour.get(first + i * HOUR_MS) ?? { ...none, hour: new Date(first + i * HOUR_MS).toISOString() },
      );
    },
    15_000,
  );
}

/** @param {HourTotals[]} hours */
export function outcomesChart(hours) {
  const series = [
    { label: t("Skipped"), tone: "quiet", values: hours.map(({ skipped }) => skipped) },
    { label: t("Killed"), tone: "halt", values: hours.map(({ stopped }) => stopped) },
    { label: t("Failed"), tone: "bad", values: hours.map(({ failed }) => failed) },
    { label: t("Succeeded"), tone: "good", values: hours.map(({ succeeded }) => succeeded) },
  ];
  return html`<${Chart} label=${t("Outcomes by the hour")} times=${hours.map(({ hour }) => hour)} series=${series} />`;
}

/** @param {HourTotals[]} hours */
export function latenessChart(hours) {
  const series = [
    { label: t("Worst"), tone: "warn", values: hours.map(({ maxLateMs }) => maxLateMs) },
    { label: t("Mean"), tone: "busy", values: hours.map(({ meanLateMs }) => meanLateMs) },
  ];
  return html`<${Chart} lines label=${t("Lateness of starts")} times=${hours.map(({ hour }) => hour)} series=${series} format=${formatMillis} />`;
}

/** @param {Load} load */
export function loadChart({ from, firesPerMinute }) {
  const times = firesPerMinute.map((_, minute) => new Date(Date.parse(from) + minute * 60_000).toISOString());
  return html`<${Chart} label=${t("Fires in the coming hour")} times=${times} series=${[{ label: t("Fires"), tone: "busy", values: firesPerMinute }]} />`;
}
