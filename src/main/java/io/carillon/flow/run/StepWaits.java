package io.carillon.flow.run;

import io.carillon.calendar.CalendarStore;
import io.carillon.core.job.JobStore;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.flow.definition.WaitFor;
import io.carillon.input.Durations;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Begins and ends the waits of steps, and the timeouts of flow runs. */
public final class StepWaits {
    private StepWaits() {}

    /** What a step waits for, in words. */
    public static Phrase describe(FlowVersion version, FlowWaitStore.Watch watch) {
        WaitFor wait = Objects.requireNonNull(
                version.graph().step(watch.key().position()).waitFor());
        Instant until = watch.until();
        if (until != null) {
            return Phrase.of("flow.theTime", version.shown(until));
        }
        return wait.event() != null
                ? Phrase.of("flow.theEvent", Words.quote(wait.event()), watch.businessDate())
                : Phrase.of("flow.theSuccess", Words.quote(wait.flow()), watch.businessDate());
    }

    static Future<?> begin(Tx tx, JobStore jobs, List<OpenStep> steps, Instant now) {
        if (steps.isEmpty()) {
            return Future.succeededFuture();
        }
        return calendars(tx, jobs, steps).compose(calendars -> {
            List<FlowWaitStore.Watch> watches = new ArrayList<>();
            steps.forEach(step -> step.attempt(() ->
                    watches.add(watch(step, calendars.get(step.run().stored.flowId()), now))));
            return FlowWaitStore.put(tx, watches)
                    .compose(stored -> FlowStepStore.started(
                            tx,
                            watches.stream()
                                    .map(watch -> new FlowStepStore.Started(watch.key(), null, null))
                                    .toList(),
                            now));
        });
    }

    /** Puts the end of a wait on its flow run's board. */
    static void end(OpenRun run, FlowWaitStore.Over over) {
        int position = over.watch().key().position();
        if (position == FlowWaitStore.WHOLE_RUN) {
            run.stop(Phrase.of(
                    "flow.timedOut",
                    Durations.format(Objects.requireNonNull(
                            run.stored.version().definition().timeout()))));
        } else if (over.message() != null) {
            run.settle(position, StepState.SUCCEEDED, Phrase.verbatim(over.message()), null);
        } else {
            Duration limit = Objects.requireNonNull(
                    Objects.requireNonNull(run.graph().step(position).waitFor()).timeout());
            run.settle(
                    position,
                    StepState.FAILED,
                    Phrase.of(
                            "flow.waitedInVain", Durations.format(limit), describe(run.stored.version(), over.watch())),
                    null);
        }
    }

    /** Drops the waits of steps that wait no more, and starts or drops the timeouts of runs that began or ended. */
    static Future<?> keepInStep(Tx tx, Collection<OpenRun> runs, Instant now) {
        List<FlowStepStore.Key> dropped = new ArrayList<>();
        List<FlowWaitStore.Watch> timeouts = new ArrayList<>();
        for (OpenRun run : runs) {
            run.board
                    .where(step -> run.stored.steps().get(step) == StepState.WATCHING
                            && run.board.state(step) != StepState.WATCHING)
                    .forEach(step -> dropped.add(run.key(step)));
            Duration timeout = run.stored.version().definition().timeout();
            if (timeout == null
                    || run.standing.goesOn() == run.stored.standing().goesOn()) {
                continue;
            }
            FlowStepStore.Key key = run.key(FlowWaitStore.WHOLE_RUN);
            if (run.standing.goesOn()) {
                timeouts.add(new FlowWaitStore.Watch(
                        key,
                        run.standing.groupId(),
                        null,
                        null,
                        run.stored.occasion().businessDate(),
                        null,
                        now.plus(timeout)));
            } else {
                dropped.add(key);
            }
        }
        return FlowWaitStore.remove(tx, dropped).compose(removed -> FlowWaitStore.put(tx, timeouts));
    }

    private static FlowWaitStore.Watch watch(OpenStep step, @Nullable WorkCalendar calendar, Instant now) {
        WaitFor wait = Objects.requireNonNull(step.definition().waitFor());
        FlowRun run = step.run().stored;
        return new FlowWaitStore.Watch(
                step.key(),
                step.run().standing.groupId(),
                wait.event(),
                wait.flow() == null ? null : step.jobId(),
                wait.offset().from(run.occasion().businessDate(), calendar),
                wait.until(run.occasion().scheduledAt(), run.version().zone()),
                wait.timeout() == null ? null : now.plus(wait.timeout()));
    }

    /** The calendars of the schedules of those flows whose steps count working days, by flow id. */
    private static Future<Map<Long, WorkCalendar>> calendars(Tx tx, JobStore jobs, List<OpenStep> steps) {
        List<Long> flowIds = steps.stream()
                .filter(step -> Objects.requireNonNull(step.definition().waitFor())
                                .offset()
                                .workingDays()
                        != 0)
                .map(step -> step.run().stored.flowId())
                .toList();
        Map<Long, WorkCalendar> byFlow = new HashMap<>();
        if (flowIds.isEmpty()) {
            return Future.succeededFuture(byFlow);
        }
        return jobs.current(tx, flowIds)
                .compose(flows -> CalendarStore.named(
                                tx,
                                flows.values().stream().map(flow -> flow.spec().calendar()))
                        .map(named -> {
                            flows.forEach((id, flow) -> Optional.ofNullable(
                                            flow.spec().calendar())
                                    .map(named::get)
                                    .ifPresent(calendar -> byFlow.put(id, calendar)));
                            return byFlow;
                        }));
    }
}
