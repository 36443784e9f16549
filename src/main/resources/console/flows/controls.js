import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useLoader } from "../core/resource.js";
import { navigate } from "../core/router.js";

import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { askToPostEvent } from "./EventList.js";

/** @typedef {{verb?: string, icon: string, label: string, text: string, kind?: string, reason?: "optional" | "required"}} Order */

/** @type {Record<string, Order>} */
const ORDERS = {
  pause: {
    icon: "pause",
    label: t("Pause"),
    text: t("Running steps finish, and no others start."),
    reason: "optional",
  },
  resume: {
    icon: "play",
    label: t("Resume"),
    kind: "primary",
    text: t("It goes on from where it stopped. Only the failed shards of failed steps run again."),
  },
  cancel: {
    icon: "stop",
    label: t("Cancel run"),
    kind: "danger",
    text: t("Running steps are killed, and the rest are cancelled."),
    reason: "optional",
  },
  giveUp: {
    verb: "cancel",
    icon: "stop",
    label: t("Give up"),
    kind: "danger",
    text: t("The run stays failed. It no longer holds back later ones or asks for attention."),
    reason: "optional",
  },
  release: {
    icon: "play",
    label: t("Release|wait"),
    text: t("The flow goes on without what the step waits for, and your name is recorded."),
    reason: "required",
  },
  approve: {
    icon: "check",
    label: t("Approve"),
    kind: "primary",
    text: t("The step runs, and your name is recorded."),
    reason: "optional",
  },
  reject: {
    icon: "cross",
    label: t("Reject"),
    kind: "danger",
    text: t("The step fails, and your name is recorded."),
    reason: "optional",
  },
  skip: {
    icon: "skip",
    label: t("Skip"),
    text: t("The steps after it go on as if it had succeeded."),
    reason: "required",
  },
  rerun: {
    icon: "again",
    label: t("Run again from here"),
    text: t("This step and all that follow it run again, with all their shards."),
    reason: "optional",
  },
};

/**
 * @param {FlowRun} run
 * @param {Record<string, boolean>} offered whether each order fits the state
 * @param {string} [step]
 */
function orderButtons(run, offered, step) {
  return Object.keys(offered)
    .filter((order) => offered[order])
    .map((order) => {
      const { verb = order, icon, label, text, kind, reason } = ORDERS[order];
      const ask = () =>
        showDialog({
          title: `${label}: ${step ?? run.flow}`,
          text,
          action: label,
          danger: kind === "danger",
          body: (form) =>
            reason &&
            html`<${Field} form=${form} name="reason" label=${t("Reason")} required=${reason === "required"} placeholder=${reason === "optional" ? t("Optional") : ""} />`,
          submit: (given) => api.post(`/flow-runs/${run.id}/${verb}`, { ...given, step }),
        });
      return html`<${Button} key=${order} icon=${icon} label=${label} kind=${kind === "primary" ? kind : ""} onClick=${ask} />`;
    });
}

/** @param {FlowRun} run */
export const flowRunButtons = (run) =>
  orderButtons(run, {
    giveUp: run.holding || (run.state === "failed" && run.trigger === "backfill" && !run.givenUp),
    cancel: ["waiting", "running", "paused"].includes(run.state),
    pause: run.state === "running",
    resume:
      Boolean(run.startedAt) &&
      (["paused", "failed", "cancelled"].includes(run.state) ||
        (run.state === "running" && run.steps.some(({ state }) => state === "failed"))),
  });

/**
 * @param {FlowRun} run
 * @param {FlowRunStep} step
 */
export function stepButtons(run, { name, state, skip, waitFor, waitingFor, releasable, secondPerson }) {
  if (!run.startedAt || run.state === "stopping") return null;
  const awaiting = state === "awaiting_approval" && run.state === "running";
  const watching = Boolean(waitFor && waitingFor);
  const hasFire = Boolean(waitingFor) && !watching;
  const barred = Boolean(secondPerson) && run.involvesCaller;
  const offered = {
    skip:
      !skip &&
      !barred &&
      !hasFire &&
      ["failed", "waiting", "blocked", "awaiting_approval", "cancelled"].includes(state),
    rerun: ["succeeded", "failed", "skipped"].includes(state),
    release: releasable && !skip,
    reject: awaiting,
    approve: awaiting && !barred,
  };
  const post = () => askToPostEvent(run.group, { name: waitFor?.event, businessDate: run.businessDate });
  return html`${awaiting && barred && html`<small>${t("Somebody else must approve it, since you triggered this run, reran a step or last edited the flow.")}</small>`}${orderButtons(run, offered, name)}${watching && waitFor?.event && html`<${Button} icon="bell" label=${t("Post an event")} onClick=${post} />`}`;
}

/** @param {Flow} flow */
export function askToStartFlow(flow) {
  showDialog({
    title: t("Trigger {name}", { name: flow.name }),
    action: t("Trigger"),
    body: (form) => html`<${TriggerFields} form=${form} flow=${flow} />`,
    async submit(order) {
      /** @type {{flowRunId: number}} */
      const { flowRunId } = await api.post(`/flows/${flow.id}/trigger`, order);
      navigate(`#/flow-runs/${flowRunId}`);
    },
  });
}

/** @param {{form: Form<{businessDate?: string, repeat?: boolean}>, flow: Flow}} props */
function TriggerFields({ form, flow }) {
  const { businessDate, repeat } = form.value;
  /** @type {Resource<{businessDate: string, conflict: string | null}>} */
  const plan = useLoader(
    `date ${businessDate}`,
    (signal) => api.post(`/flows/${flow.id}/trigger`, { businessDate, dryRun: true }, signal),
    0,
  );
  return html`
    <${Field} form=${form} name="businessDate" type="date" label=${t("Business date")} hint=${t("Empty means by the flow's own rule.")} />
    <${Field} form=${form} name="param" mono label=${t("Flow parameter")} placeholder=${flow.param} />
    ${whenLoaded(
      plan,
      ({ businessDate: date, conflict }) => html`
      <p class="inset"><strong>${t("It runs for the business date {date}.", { date })}</strong></p>
      ${conflict && html`<${Notice}>${t("This flow is in strict order, and {conflict}.", { conflict })}<//>`}`,
    )}
    ${(plan.data?.conflict || repeat) && html`<${Field} form=${form} name="repeat" type="checkbox" label=${t("Run it all the same")} />`}`;
}
