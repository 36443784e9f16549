import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { newIdempotencyKey } from "../jobs/trigger.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";

/** @typedef {{icon: string, label: string, text: string, kind?: string, reason?: "optional" | "required"}} Order */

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
      const { icon, label, text, kind, reason } = ORDERS[order];
      const ask = () =>
        showDialog({
          title: `${label}: ${step ?? run.flow}`,
          text,
          action: label,
          danger: kind === "danger",
          body: (form) =>
            reason &&
            html`<${Field} form=${form} name="reason" label=${t("Reason")} required=${reason === "required"} placeholder=${reason === "optional" ? t("Optional") : ""} />`,
          submit: (given) => api.post(`/flow-runs/${run.id}/${order}`, { ...given, step }),
        });
      return html`<${Button} key=${order} icon=${icon} label=${label} kind=${kind === "primary" ? kind : ""} onClick=${ask} />`;
    });
}

/** @param {FlowRun} run */
export const flowRunButtons = (run) =>
  orderButtons(run, {
    cancel: run.holding || ["waiting", "running", "paused"].includes(run.state),
    pause: run.state === "running",
    resume: ["paused", "failed", "cancelled"].includes(run.state),
  });

/**
 * @param {FlowRun} run
 * @param {FlowRunStep} step
 */
export const stepButtons = (run, { name, state, skip }) =>
  orderButtons(
    run,
    {
      skip: !skip && ["failed", "waiting", "blocked", "awaiting_approval", "cancelled"].includes(state),
      rerun: ["succeeded", "failed", "skipped"].includes(state),
      reject: state === "awaiting_approval",
      approve: state === "awaiting_approval",
    },
    name,
  );

/** @param {Flow} flow */
export function askToStartFlow(flow) {
  const idempotencyKey = newIdempotencyKey();
  showDialog({
    title: t("Trigger {name}", { name: flow.name }),
    action: t("Trigger"),
    body: (form) => html`
      <${Field} form=${form} name="businessDate" type="date" label=${t("Business date")} hint=${t("Empty means by the flow's own rule.")} />
      <${Field} form=${form} name="param" mono label=${t("Flow parameter")} placeholder=${flow.param} />`,
    async submit(order) {
      /** @type {{flowRunId: number}} */
      const { flowRunId } = await api.post(`/flows/${flow.id}/trigger`, { ...order, idempotencyKey });
      navigate(`#/flow-runs/${flowRunId}`);
    },
  });
}
