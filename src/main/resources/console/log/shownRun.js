import { t } from "../core/i18n.js";
import { useRef } from "../lib/hooks.js";

/**
 * The run of a fire whose log is on show: the one that was asked for, or else the latest attempt at the shard that was on
 * show first, so that the log does not jump away as other shards start and end.
 * @param {string} [asked] a run's id
 * @returns {(fire: Fire) => Run}
 */
export function useShownRun(asked) {
  const shard = useRef(/** @type {number | undefined} */ (undefined));
  return ({ runs, state }) => {
    const run =
      runs.find(({ id }) => String(id) === asked) ??
      runs.findLast(({ shardIndex }) => shardIndex === shard.current) ??
      runs.findLast((one) => one.state === state) ??
      runs[0];
    shard.current = run.shardIndex;
    return run;
  };
}

/** @param {Run} run */
export function logTitle({ shardIndex, shardTotal, attempt }) {
  if (shardTotal > 1) return t("Log of shard {index}, attempt {attempt}", { index: shardIndex, attempt });
  return attempt > 1 ? t("Log of attempt {attempt}", { attempt }) : t("Log");
}
