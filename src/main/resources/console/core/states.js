import { t } from "./i18n.js";

/** @type {Record<string, [label: string, tone: Tone, icon: string]>} */
const LOOKS = {
  scheduled: [t("Scheduled|state"), "quiet", "clock"],
  waiting: [t("Waiting"), "warn", "hourglass"],
  running: [t("Running"), "busy", "spinner"],
  stopping: [t("Stopping"), "warn", "stop"],
  succeeded: [t("Succeeded"), "good", "check"],
  failed: [t("Failed"), "bad", "cross"],
  timed_out: [t("Timed out"), "bad", "clock"],
  killed: [t("Killed"), "halt", "stop"],
  lost: [t("Lost"), "bad", "warning"],
  skipped: [t("Skipped"), "quiet", "skip"],
  cancelled: [t("Cancelled"), "halt", "ban"],
  paused: [t("Paused"), "warn", "pause"],
  awaiting_approval: [t("Awaiting approval"), "warn", "user"],
  blocked: [t("Blocked"), "quiet", "ban"],
  not_needed: [t("Not needed"), "quiet", "minus"],
  finished: [t("Finished"), "quiet", "check"],
  flagged: [t("Flagged"), "bad", "warning"],
  late: [t("Late"), "warn", "clock"],
  open: [t("Open"), "bad", "bell"],
  resolved: [t("Resolved"), "good", "check"],
  pending: [t("Pending"), "warn", "hourglass"],
  pending_task: [t("Pending|task"), "quiet", "clock"],
  started: [t("Started|task"), "quiet", "check"],
  sent: [t("Sent"), "good", "check"],
  expired: [t("Expired"), "bad", "ban"],
  online: [t("Online"), "good", "check"],
  offline: [t("Offline"), "bad", "cross"],
};

export const RUN_STATES = [
  "scheduled",
  "waiting",
  "running",
  "stopping",
  "succeeded",
  "failed",
  "timed_out",
  "killed",
  "lost",
  "skipped",
  "cancelled",
];

/**
 * A state is always shown by its word or its icon as well as its colour.
 * @param {string} state
 */
export function lookOf(state) {
  const [label, tone, icon] = LOOKS[state] ?? [state, "quiet", "minus"];
  return { label, tone, icon };
}

/** @param {string} state */
export const isLive = (state) => ["scheduled", "waiting", "running", "stopping", "paused"].includes(state);

/** @param {string[]} states */
export const stateOptions = (states) => Object.fromEntries(states.map((state) => [state, lookOf(state).label]));
