import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { may } from "../core/session.js";
import { ALERT_WORDS } from "../core/words.js";
import { Card } from "../ui/Card.js";
import { Facts } from "../ui/Facts.js";
import { Notice } from "../ui/Notice.js";

/** @type {Record<string, string>} */
export const EVENT_WORDS = { ...ALERT_WORDS, recovery: t("Recovery") };

export const LIMIT_WORDS = {
  runningLongerThan: t("A run lasts longer than"),
  deadline: t("Deadline after each due time"),
  successEvery: t("Longest time without a success"),
};

/** @returns {Resource<Listing<AlertChannel>>} nothing for somebody who may not list channels */
export const useChannels = () => useResource(may("editor") ? "/alert-channels" : null, 10_000);

/**
 * Says so if these rules, inherited ones included, would reach nobody, or not all whom they name.
 * @param {AlertRules} rules
 * @param {AlertChannel[]} [known]
 */
export function silenceWarning({ channels = [], emails = [], events }, known) {
  if (emails.length && known && !known.some(({ type }) => type === "email"))
    return html`<${Notice} tone="bad">${t("These addresses get no mail until an administrator adds an e-mail channel.")}<//>`;
  const silent = channels.length + emails.length === 0 || events?.length === 0;
  return silent && html`<${Notice} tone="quiet">${t("Nobody is told. Alerts are only listed in the console.")}<//>`;
}

/**
 * Who hears of alerts, in a line.
 * @param {AlertRules} rules inherited ones included
 */
export const audienceOf = ({ channels = [], emails = [], events }) =>
  (events?.length !== 0 && [...channels, ...emails].join(", ")) || t("Nobody");

/** @param {{rules?: AlertRules}} props */
export function AlertRulesCard({ rules = {} }) {
  const known = useChannels().data?.items;
  const items = [
    [t("Channels"), rules.channels?.join(", ")],
    [t("E-mail addresses"), rules.emails?.join(", ")],
    [t("Tell about"), rules.events?.map((event) => EVENT_WORDS[event]).join(", ") ?? t("Everything")],
    [t("Repeat at most every"), rules.summaryEvery ?? "15m"],
    ...Object.entries(LIMIT_WORDS).map(([field, label]) => [label, Object(rules)[field]]),
  ];
  return html`<${Card} title=${t("Alerts")}>${silenceWarning(rules, known)}<${Facts} items=${items} /><//>`;
}
