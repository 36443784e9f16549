import { instantOfLocal, isKnownZone, localOfInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames, useResource } from "../core/resource.js";
import { ZONES } from "../core/words.js";
import { useRef, useState } from "../lib/hooks.js";
import { Card } from "../ui/Card.js";
import { Field } from "../ui/Field.js";
import { Fold } from "../ui/Fold.js";
import { Segments } from "../ui/Segments.js";
import { CronBuilder } from "./CronBuilder.js";
import { SchedulePreview } from "./SchedulePreview.js";

const KINDS = {
  none: t("On demand"),
  cron: t("Set times"),
  every: t("Interval"),
  delay: t("Delay"),
  at: t("Once"),
};

/** @type {Record<string, () => string>} */
const STARTING_VALUE = {
  cron: () => "0 0 2 * * ?",
  every: () => "1m",
  delay: () => "1m",
  at: () => new Date((Math.floor(Date.now() / 3_600_000) + 1) * 3_600_000).toISOString(),
};

const INSTANTS = /** @type {const} */ (["at", "start", "end"]);

/**
 * Whether a kind of schedule has the field.
 * @param {string} kind
 * @param {string} field
 */
function takes(kind, field) {
  if (field in STARTING_VALUE) return field === kind;
  if (field === "workingDay") return kind === "cron";
  return kind !== "none" && !(kind === "at" && (field === "start" || field === "end"));
}

/** @type {(schedule: Schedule, keep: (field: string) => boolean) => Schedule} */
const only = (schedule, keep) => Object.fromEntries(Object.entries(schedule).filter(([field]) => keep(field)));

/** @param {{form: Form<Partial<Scheduled>>}} props */
export function ScheduleSection({ form }) {
  const { schedule } = form.value;
  const [kind, setKind] = useState(
    Object.keys(STARTING_VALUE).find((field) => schedule && field in schedule) ?? "none",
  );
  // What another kind has no field for comes back if the kind does.
  const setAside = useRef(/** @type {Schedule} */ ({}));
  const calendars = useNames("/calendars");
  const switchTo = (/** @type {string} */ next) => {
    setAside.current = { ...only(setAside.current, (field) => !takes(kind, field)), ...schedule };
    setKind(next);
    form.set(
      "schedule",
      next === "none"
        ? undefined
        : { [next]: STARTING_VALUE[next](), ...only(setAside.current, (field) => takes(next, field)) },
    );
  };
  /** @type {Resource<Cluster>} */
  const cluster = useResource("/cluster", 0);
  // While a zone is being typed, times stay in the last one that made sense.
  const lastZone = useRef("UTC");
  const zoneOf = (/** @type {unknown} */ typed) => {
    const named = String(typed ?? cluster.data?.zone ?? "").trim();
    return named && isKnownZone(named) ? named : lastZone.current;
  };
  const zone = zoneOf(schedule?.zone);
  lastZone.current = zone;
  /** @type {Form<Partial<Scheduled>>} */
  const keepingClockTimes = {
    ...form,
    set(path, typed) {
      for (const field of INSTANTS) {
        const instant = schedule?.[field];
        if (instant && zoneOf(typed) !== zone)
          form.set(`schedule.${field}`, instantOfLocal(localOfInstant(instant, zone), zoneOf(typed)));
      }
      form.set(path, typed);
    },
  };
  /** @type {Record<string, Markup>} */
  const main = {
    cron: html`<${CronBuilder} form=${form} />`,
    every: html`<${Field} form=${form} name="schedule.every" required label=${t("Every")} hint=${t("Such as 90s, 30m or 1h30m.")} />`,
    delay: html`<${Field} form=${form} name="schedule.delay" required label=${t("Pause between fires")} hint=${t("From the end of one fire to the start of the next.")} />`,
    at: html`<${Field} form=${form} name="schedule.at" required type="instant" zone=${zone} label=${t("At")} />`,
  };
  const byWorkingDay = schedule?.workingDay !== undefined;
  const fields = html`
    <div class="with-aside">
      <div class="stack">
        <div class="fields">
          ${main[kind]}
          <${Field} form=${keepingClockTimes} name="schedule.zone" label=${t("Time zone")} suggestions=${ZONES} placeholder=${t("The installation's")} />
        </div>
        <${Fold} title=${t("Working days, start, end and jitter")} key=${byWorkingDay} open=${Boolean(byWorkingDay || schedule?.calendar || schedule?.start || schedule?.end || schedule?.jitter)}>
          <div class="fields">
            <${Field} form=${form} name="schedule.calendar" label=${t("Calendar")} options=${calendars} placeholder=${t("None")} />
            ${!byWorkingDay && html`<${Field} form=${form} name="schedule.onDayOff" label=${t("On a day off")} placeholder=${t("Default (skip)")} options=${{ skip: t("Skip"), next: t("Next working day"), previous: t("Previous working day") }} />`}
            <${Field} form=${form} name="schedule.jitter" label=${t("Jitter")} placeholder=${t("None")} hint=${t("A fixed offset below this, to spread load.")} />
            ${
              kind !== "at" &&
              html`
              <${Field} form=${form} name="schedule.start" type="instant" zone=${zone} label=${t("Not before")} />
              <${Field} form=${form} name="schedule.end" type="instant" zone=${zone} label=${t("Not after")} />`
            }
          </div>
        <//>
      </div>
      <${SchedulePreview} schedule=${schedule} />
    </div>`;
  return html`
    <${Card} title=${t("When to run")} actions=${html`<${Segments} label=${t("Schedule")} options=${KINDS} value=${kind} onChange=${switchTo} />`}>
      ${kind === "none" ? html`<p class="muted">${t("It runs only when a person, the API, a parent job or a flow triggers it.")}</p>` : fields}
    <//>`;
}
