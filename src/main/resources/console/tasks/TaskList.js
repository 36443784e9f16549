import { api, Problem } from "../core/api.js";
import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf, withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { askToRerunAll } from "../runs/bulk.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { showDialog } from "../ui/Dialog.js";
import { Empty } from "../ui/Empty.js";
import { Facts } from "../ui/Facts.js";
import { Field } from "../ui/Field.js";
import { Filter } from "../ui/Filter.js";
import { Notice } from "../ui/Notice.js";
import { Time } from "../ui/Time.js";
import { dataTable, pagedList } from "../ui/table.js";

/** @typedef {{key: string, state: string, at: string, param: string | null, fireId: number | null}} Task */

const MOST_COUNTED = 1_000_000;
const OTHER_STATES = { started: t("Started|task"), failed: t("Failed"), cancelled: t("Cancelled") };

/** @param {number} count */
const counted = (count) => `${formatCount(count)}${count >= MOST_COUNTED ? "+" : ""}`;

/**
 * What is yet to run of a job: its tasks, and its triggers for later.
 * @param {{job: Job, query: Query}} props
 */
export function TaskList({ job, query: { state, prefix, cursor } }) {
  /** @type {Resource<{pending: number, due: number, running: number}>} */
  const { data: counts } = useResource(`/jobs/${job.id}/task-counts`, 5000);
  /** @type {Resource<Listing<Task>>} */
  const tasks = useResource(withQuery(`/jobs/${job.id}/tasks`, { state, prefix, cursor, limit: 50 }), 5000);
  const mayChange = may("operator", job.group);
  const rerun = () => askToRerunAll({ job: String(job.id), trigger: "task" });
  const empty = html`<${Empty} icon="clock" title=${t("No such tasks")} hint=${t("An application makes a task with a key and an instant, through the API or the Java client.")} />`;
  const { concurrency, perSecond } = job.tasks ?? {};
  const limits = [
    concurrency && t("{count} at once", { count: concurrency }),
    perSecond && t("{count} a second", { count: perSecond }),
  ];
  /** @type {[string, Content][]} */
  const facts = [
    [t("Pending|task"), counts && counted(counts.pending)],
    [t("Due and not started"), counts && counted(counts.due)],
    [t("Under way"), counts && counted(counts.running)],
    [t("Limits"), limits.filter(Boolean).join("\n")],
  ];
  return html`
    ${!job.enabled && html`<${Notice}>${t("Tasks stay pending while the job is paused.")}<//>`}
    <${Card}><${Facts} items=${facts} /><//>
    <${Card} flush>
      <div class="toolbar">
        <${Filter} name="prefix" label=${t("Key starts with")} />
        <${Filter} name="state" label=${t("Pending|task")} options=${OTHER_STATES} />
        <span class="grow"></span>
        ${mayChange && html`<${Button} icon="again" label=${t("Run failed tasks again")} onClick=${rerun} />`}
      </div>
      ${pagedList(tasks, empty, (items) =>
        dataTable(items, (task) => task.key, [
          [
            t("Key"),
            ({ key, fireId }) => (fireId ? html`<a class="name" href="#/fires/${fireId}">${key}</a>` : key),
            "lead",
          ],
          [
            t("State"),
            (task) => html`<${Badge} state=${task.state === "pending" ? "pending_task" : task.state} />`,
            "tight",
          ],
          [t("Scheduled for"), (task) => html`<${Time} at=${task.at} />`],
          [t("Parameter"), (task) => html`<span class="clip" title=${task.param}>${task.param}</span>`, "message"],
          [
            "",
            (task) =>
              mayChange &&
              task.state === "pending" &&
              html`<${Button} label=${t("Move")} onClick=${() => askToMove(job, task)} /> <${Button} label=${t("Cancel task")} onClick=${() => askToCancel(job, task)} />`,
            "actions",
          ],
        ]),
      )}
    <//>
    <${LaterTriggers} job=${job} />`;
}

/** @param {{job: Job}} props */
function LaterTriggers({ job }) {
  /** @type {Resource<Listing<Run>>} */
  const { data } = useResource(
    withQuery("/runs", { job: job.id, state: "scheduled", trigger: "manual", limit: 100 }),
    5000,
  );
  if (!data?.items.length) return null;
  return html`
    <${Card} flush title=${data.next ? t("The last 100 triggers for later") : t("Triggers for later")}>
      ${dataTable(data.items, (run) => run.id, [
        [t("Run"), (run) => html`<a class="name" href="#/runs/${run.id}">#${run.id}</a>`, "lead"],
        [t("Scheduled for"), (run) => html`<${Time} at=${run.scheduledAt} />`],
      ])}
    <//>`;
}

/** @param {Task} task */
function requireUnstarted(task) {
  if (task.fireId) throw new Problem(409, { detail: t("Too late: the task has started.") });
}

/**
 * @param {Job} job
 * @param {Task} task
 */
function askToMove(job, { key, at }) {
  const path = pathOf`/jobs/${job.id}/tasks/${key}`;
  showDialog({
    title: t("Move {key}", { key }),
    action: t("Move"),
    initial: { at },
    body: (form) => html`<${Field} form=${form} name="at" type="instant" required label=${t("At")} />`,
    async submit(moved) {
      // The task may have been cancelled since the list was read, and a move would revive it.
      /** @type {Task} */
      const whole = await api.get(path);
      requireUnstarted(whole);
      if (whole.state !== "pending") throw new Problem(409, { detail: t("The task has been cancelled.") });
      requireUnstarted(await api.put(path, { at: moved.at }));
      return t("Moved");
    },
  });
}

/**
 * @param {Job} job
 * @param {Task} task
 */
function askToCancel(job, { key }) {
  showDialog({
    title: t("Cancel {key}", { key }),
    text: t("The task will not run, unless its key is used again."),
    action: t("Cancel task"),
    danger: true,
    async submit() {
      requireUnstarted(await api.delete(pathOf`/jobs/${job.id}/tasks/${key}`));
      return t("Cancelled");
    },
  });
}
