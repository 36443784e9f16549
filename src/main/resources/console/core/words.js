import { LANGUAGE, t } from "./i18n.js";

/** @type {Record<string, string>} */
export const ROUTE_WORDS = {
  round_robin: t("Round robin"),
  first: t("First executor"),
  last: t("Last executor"),
  random: t("Random"),
  consistent_hash: t("Consistent hash"),
  lfu: t("Least frequently used"),
  lru: t("Least recently used"),
  failover: t("Failover"),
  busyover: t("First idle executor"),
  broadcast: t("Broadcast to all"),
};

/** @type {Record<string, string>} */
export const OVERLAP_WORDS = {
  queue: t("Queue behind it"),
  skip: t("Skip the new fire"),
  replace: t("Kill it, then start"),
  allow: t("Run side by side"),
};

/** @type {Record<string, string>} */
export const MISFIRE_WORDS = {
  fire_once: t("Fire once"),
  skip: t("Skip what was missed"),
  catch_up: t("Catch up on everything"),
};

/** @type {Record<string, string>} */
export const TRIGGER_WORDS = {
  schedule: t("Schedule"),
  misfire: t("Misfire"),
  manual: t("Manual"),
  parent: t("Parent job"),
  flow: t("Flow"),
  rerun: t("Rerun"),
  backfill: t("Backfill"),
  task: t("Task"),
};

/** @type {Record<string, string>} */
export const ALERT_WORDS = {
  failure: t("Failure"),
  misfire: t("Misfire"),
  too_long: t("Running too long"),
  deadline: t("Deadline missed"),
  no_executor: t("No executor"),
  approval: t("Awaiting approval"),
  at_risk: t("Deadline at risk"),
  calendar: t("Calendar runs out"),
};

/** These concern every group, so no rules choose them. */
export const INSTALLATION_ALERT_WORDS = { clock: t("Clock jump"), restore: t("Held after a restore") };

/** @type {Record<string, string>} */
export const ROLE_WORDS = { viewer: t("Viewer"), operator: t("Operator"), editor: t("Editor") };

/** @type {Record<string, string>} */
export const LANGUAGE_WORDS = {
  shell: "Shell",
  python: "Python 3",
  python2: "Python 2",
  nodejs: "Node.js",
  php: "PHP",
  powershell: "PowerShell",
  groovy: "Groovy",
};

/** Monday first. 1 January 2024 was a Monday. */
export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].map((key, i) => {
  const named = (/** @type {"short" | "narrow"} */ weekday) =>
    new Date(2024, 0, 1 + i).toLocaleDateString(LANGUAGE, { weekday });
  return { key, label: named("short"), letter: named("narrow") };
});

export const WEEKDAY_WORDS = Object.fromEntries(WEEKDAYS.map(({ key, label }) => [key, label]));

export const ZONES = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])];
