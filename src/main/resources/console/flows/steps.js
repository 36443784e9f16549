import { t } from "../core/i18n.js";

/** What a step can be, each with the field that names its subject. */
export const STEP_KINDS = {
  job: t("Runs a job"),
  flow: t("Runs another flow"),
  "waitFor.event": t("Waits for an event"),
  "waitFor.flow": t("Waits for another flow"),
  "waitFor.time": t("Waits for a time of day"),
  gate: t("Only waits for approval"),
};

/** @param {FlowStep} step */
export function kindOf({ flow, job, waitFor, approval }) {
  const wait = waitFor && ["event", "flow", "time"].find((kind) => kind in waitFor);
  if (wait) return `waitFor.${wait}`;
  if (flow !== undefined) return "flow";
  return approval && job === undefined ? "gate" : "job";
}

/**
 * What a step does, in a few words and an icon.
 * @param {FlowStep} step
 */
export function workOf({ job, flow, waitFor = {}, shardsFrom, approval }) {
  if (waitFor.event) return { label: t("Event {name}", { name: waitFor.event }), icon: "bell" };
  if (waitFor.flow) return { label: t("After {name}", { name: waitFor.flow }), icon: "hourglass" };
  if (waitFor.time) return { label: t("Until {time}", { time: waitFor.time }), icon: "clock" };
  if (flow) return { label: flow, icon: "flow" };
  if (job) return { label: shardsFrom ? t("{job} for each item", { job }) : job, icon: "bolt" };
  return approval ? { label: t("Approval"), icon: "user" } : { label: "–", icon: "bolt" };
}

/**
 * The step with its uses of another step's message following that step's new name. `$${...}` is not such a use.
 * @param {FlowStep} step
 * @param {string} from
 * @param {string} to
 * @returns {FlowStep}
 */
export const quoting = (step, from, to) => ({
  ...step,
  ...(step.shardsFrom === from && { shardsFrom: to }),
  ...(step.param && {
    param: step.param.replace(/(?<!\$)\$\{ *message *:([^}]*)\}/g, (whole, name) =>
      name.trim() === from ? `\${message:${to}}` : whole,
    ),
  }),
});

/**
 * How a flow's business date follows from its scheduled instant.
 * @param {Flow} flow
 */
export function dateRule({ businessDate: { days = 0, workingDays = 0, calendar } = {}, schedule, zone }) {
  const signed = (/** @type {number} */ offset) => (offset > 0 ? `+${offset}` : String(offset));
  if (workingDays) {
    const values = { offset: signed(workingDays), calendar: calendar ?? schedule?.calendar ?? "", zone };
    return t("The day of the fire in {zone}, {offset} in working days of {calendar}", values);
  }
  return days
    ? t("The day of the fire in {zone}, {offset} in days", { zone, offset: signed(days) })
    : t("The day of the fire in {zone}", { zone });
}
