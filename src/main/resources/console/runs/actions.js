import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { Notice } from "../ui/Notice.js";

/**
 * @param {string} path of a fire or a run
 * @param {string} name
 * @param {string} state one that is stopping already has been asked, so force is what is left
 */
export function askToKill(path, name, state) {
  showDialog({
    title: t("Kill {name}?", { name }),
    text: t("The handler is told to stop. A killed run is not retried."),
    action: t("Kill"),
    danger: true,
    initial: { force: state === "stopping" },
    body: (form) => html`
      <${Field} form=${form} name="reason" label=${t("Reason")} />
      <${Field} form=${form} name="force" type="checkbox" label=${t("End it by force")} hint=${t("Ends it now, though its handler may go on. The job's next fire can then start.")} />`,
    submit: (order) =>
      api.post(`${path}/kill`, order).then(() => (order.force ? t("Ended by force") : t("Asked to stop"))),
  });
}

/**
 * @param {Run} run
 * @param {string} name
 */
export function askToRerunShard(run, name) {
  showDialog({
    title: t("Run {name} again?", { name }),
    text:
      run.state === "succeeded"
        ? t("This shard has succeeded. Its work will be done a second time.")
        : t("This shard gets a further attempt within this fire. The others stay as they are."),
    action: t("Run again"),
    submit: () => rerun(`/runs/${run.id}`, {}),
  });
}

/** @param {Fire} fire */
export function askToRerunFire(fire) {
  const repairable = fire.state !== "succeeded" && fire.runs[0].shardTotal > 1;
  const anyDone = fire.runs.some((run) => (run.lateResult ?? run).state === "succeeded");
  showDialog({
    title: t("Run {name} again?", { name: fire.jobName }),
    action: t("Run again"),
    initial: { onlyUnsuccessful: repairable || !(anyDone || fire.repeatedBy.length) },
    body: (form) => html`
      ${repairable && html`<${Field} form=${form} name="onlyUnsuccessful" type="checkbox" label=${t("Only the shards that did not succeed")} />`}
      <p class="muted">${
        repairable && form.value.onlyUnsuccessful
          ? t("They get further attempts within this fire.")
          : t("This makes a new fire for the same scheduled instant.")
      }</p>
      ${!form.value.onlyUnsuccessful && anyDone && html`<${Notice}>${t("Work that has succeeded will be done a second time.")}<//>`}
      ${fire.repeatedBy.length > 0 && html`<${Notice}>${t("This fire has been run again already.")}<//>`}`,
    submit: (order) => rerun(`/fires/${fire.id}`, order),
  });
}

/**
 * @param {string} path
 * @param {object} order
 */
async function rerun(path, order) {
  /** @type {{fireId: number}} */
  const { fireId } = await api.post(`${path}/rerun`, order);
  navigate(`#/fires/${fireId}`);
}
