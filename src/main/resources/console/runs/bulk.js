import { api, Problem } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useLoader } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { stateOptions } from "../core/states.js";
import { Checks } from "../ui/Checks.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";

const RERUNNABLE = ["failed", "timed_out", "lost", "skipped", "killed", "cancelled"];
const MAX_KILLS = 1000;

/** @typedef {{fires: number, jobs: number, unexpanded: number[], more?: boolean}} RerunSummary */

/**
 * Whether a list of runs in these states has any that a bulk rerun would take.
 * @param {string} [state]
 */
export const isRerunnable = (state) => !state || state.split(",").some((one) => RERUNNABLE.includes(one));

/** @param {Query} filter */
export function askToRerunAll({ job, group, state, from, to, trigger }) {
  const asked = state?.split(",").filter((one) => RERUNNABLE.includes(one)) ?? [];
  showDialog({
    title: t("Run all again"),
    text: t("Each matching run is made up for once, for its original instant. Nothing that succeeded runs again."),
    action: t("Run again"),
    initial: {
      job: job ? Number(job) : undefined,
      group,
      trigger,
      state: asked.length ? asked : RERUNNABLE.slice(0, 3),
      from: from ?? new Date((to ? Date.parse(to) : Date.now()) - 86_400_000).toISOString().replace(/\.\d+/, ""),
      to: to ?? new Date(Date.now() + 1000).toISOString().replace(/\.\d+/, ""),
    },
    body: (form) => html`<${RerunFields} form=${form} />`,
    async submit(request) {
      if (!request.state.length) throw new Problem(400, { field: "state", detail: t("Choose at least one.") });
      /** @type {RerunSummary} */
      const { fires } = await api.post("/runs/rerun", request);
      return t("Fires queued: {count}", { count: fires });
    },
  });
}

/** @param {{form: Form<{state: string[]}>}} props */
function RerunFields({ form }) {
  /** @type {Resource<RerunSummary>} */
  const plan = useLoader(
    form.value.state.length ? JSON.stringify(form.value) : null,
    (signal) => api.post("/runs/rerun", { ...form.value, dryRun: true }, signal),
    0,
  );
  return html`
    <div class="fields">
      <${Field} form=${form} name="from" type="instant" required label=${t("From")} />
      <${Field} form=${form} name="to" type="instant" required label=${t("To")} />
      <${Checks} form=${form} name="state" label=${t("State")} options=${stateOptions(RERUNNABLE)} />
    </div>
    ${
      form.value.state.length > 0 &&
      whenLoaded(
        plan,
        ({ fires, jobs, unexpanded, more }) => html`
      <${Notice} tone="busy">${t("Fires to make: {fires}. Jobs: {jobs}.", { fires, jobs })}<//>
      ${more && html`<${Notice}>${t("More tasks match than run again at once. Repeat this for the rest.")}<//>`}
      ${unexpanded.length > 0 && html`<${Notice}>${t("Skipped stretches left out, because their schedule has changed: {count}", { count: unexpanded.length })}<//>`}`,
      )
    }`;
}

/**
 * Kills the runs that matched when the dialog opened, and none that start while it is being read.
 * @param {Query} filter
 */
export async function askToKillAll(filter) {
  /** @type {Listing<Run>} */
  const { items, next } = await api.get(withQuery("/runs", { ...filter, limit: MAX_KILLS }));
  const runs = items.filter((run) => may("operator", run.group));
  showDialog({
    title: t("{action}: {count} selected", { action: t("Kill"), count: runs.length }),
    text: next
      ? t("More runs match than are killed at once. Repeat this for the rest.")
      : t("The handler is told to stop. A killed run is not retried."),
    action: t("Kill"),
    danger: true,
    async submit() {
      for (const { id } of runs) {
        await api.post(`/runs/${id}/kill`).catch((problem) => {
          const endedMeanwhile = problem.status === 409;
          if (!endedMeanwhile) throw problem;
        });
      }
      return t("Asked to stop");
    },
  });
}
