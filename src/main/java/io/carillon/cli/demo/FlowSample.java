package io.carillon.cli.demo;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.NamedCalendar;
import io.carillon.flow.FlowServices;
import io.carillon.flow.FlowTrigger;
import io.carillon.flow.backfill.BackfillOrder;
import io.carillon.flow.definition.FlowInput;
import io.carillon.flow.definition.FlowSave;
import io.carillon.input.Value;
import io.carillon.job.JobInput;
import io.carillon.job.JobSave;
import io.carillon.job.JobSaver;
import io.carillon.platform.auth.Principal;
import io.vertx.core.Future;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A bank's end of day with a few days behind it, and a month end that fails and then waits for a person. */
record FlowSample(Backend backend, JobSaver jobSaver, FlowServices flows) {
    private static final String CALENDAR = "bank";
    private static final int DAYS_BEHIND = 7;

    Future<?> add(Principal who) {
        LocalDate today = LocalDate.ofInstant(backend.now(), backend.zone());
        return backend.change(
                who,
                work -> flows.calendars()
                        .create(work, calendar(today.getYear()))
                        .compose(created -> jobSaver.save(work, jobs()))
                        .compose(saved -> save(work, endOfDay()))
                        .compose(flow -> flows.backfills()
                                .run(
                                        work,
                                        new BackfillOrder(
                                                JobKind.FLOW,
                                                flow.id(),
                                                today.minusDays(DAYS_BEHIND),
                                                today.minusDays(1),
                                                null,
                                                false,
                                                false)))
                        .compose(backfilled -> save(work, monthEnd()))
                        .compose(flow -> flows.triggers().trigger(work, FlowTrigger.now(who, flow.id()))));
    }

    private static NamedCalendar calendar(int year) {
        List<String> holidays = Stream.of(year, year + 1)
                .flatMap(each -> Stream.of("-01-01", "-05-01", "-10-01", "-10-02", "-10-03")
                        .map(day -> each + day))
                .toList();
        LocalDate makeUp = LocalDate.of(year, 10, 4).with(TemporalAdjusters.nextOrSame(DayOfWeek.SATURDAY));
        return NamedCalendar.read(
                Value.of(Map.of("name", CALENDAR, "holidays", holidays, "workingDays", List.of(makeUp.toString()))));
    }

    private List<JobSave> jobs() {
        return List.of(
                job("cut-off", "echo", "Closed the books for ${businessDate}", 1),
                job("interest", "sleep", "2500", 3),
                job("fees", "sleep", "1200", 1),
                job("ledger", "echo", "Posted the ledger for ${businessDate:yyyyMMdd}", 1),
                job("date-change", "echo", "The bank's date is now ${businessDate+1}", 1),
                job("reconcile", "fail", "2 accounts do not balance", 1),
                job("publish-figures", "echo", "Published the figures as of ${businessDate}", 1));
    }

    private static Map<String, Object> endOfDay() {
        return Map.of(
                "group",
                Demo.BILLING,
                "name",
                "end-of-day",
                "description",
                "Closes the bank's day. A failed day holds back the next.",
                "schedule",
                Map.of("cron", "0 0 23 * * ?", "calendar", CALENDAR),
                "ordered",
                true,
                "steps",
                List.of(
                        step("cut-off"),
                        step("interest", "cut-off"),
                        step("fees", "cut-off"),
                        step("ledger", "interest", "fees"),
                        step("date-change", "ledger")));
    }

    private static Map<String, Object> monthEnd() {
        return Map.of(
                "group",
                Demo.BILLING,
                "name",
                "month-end",
                "description",
                "Reconciling fails here: skip that step, then approve the sign-off.",
                "schedule",
                Map.of("cron", "0 30 23 * * ?", "calendar", CALENDAR, "workingDay", "last"),
                "steps",
                List.of(
                        step("reconcile"),
                        Map.of("name", "sign-off", "approval", true, "after", "reconcile"),
                        step("publish-figures", "sign-off")));
    }

    private static Map<String, Object> step(String job, String... after) {
        return Map.of("name", job, "job", job, "after", List.of(after));
    }

    private JobSave job(String name, String handler, String param, int shards) {
        Value job = Value.of(
                Map.of("group", Demo.BILLING, "name", name, "handler", handler, "param", param, "shards", shards));
        return JobSave.create(JobInput.read(job, backend.zone()));
    }

    private Future<Job> save(Work work, Map<String, Object> flow) {
        return flows.saver().save(work, FlowSave.create(FlowInput.read(Value.of(flow), backend.zone())));
    }
}
