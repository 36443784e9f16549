package io.carillon.flow.run;

import io.carillon.calendar.CalendarStore;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobStore;
import io.carillon.core.job.Placeholders;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The flow runs that fires would be if they began now: their definition, business date and parameter. */
public final class FlowRunDrafts {
    private final JobStore jobs;
    private final FlowVersionStore versions;

    public FlowRunDrafts(JobStore jobs, FlowVersionStore versions) {
        this.jobs = jobs;
        this.versions = versions;
    }

    /**
     * Each is waiting, with a message if it could not begin. A fire of a flow whose definition cannot be read is left
     * out.
     */
    public Future<List<FlowRun>> of(Tx tx, List<Fire> fires) {
        Set<Long> flowIds = fires.stream().map(Fire::jobId).collect(Collectors.toSet());
        return jobs.current(tx, flowIds)
                .compose(flows -> versions.current(tx, flowIds)
                        .compose(current -> CalendarStore.named(
                                        tx, current.values().stream().map(FlowVersion::calendar))
                                .map(calendars -> fires.stream()
                                        .flatMap(fire -> Stream.ofNullable(current.get(fire.jobId()))
                                                .map(version -> draft(
                                                        fire,
                                                        Objects.requireNonNull(flows.get(fire.jobId())),
                                                        version,
                                                        calendars)))
                                        .toList())));
    }

    private static FlowRun draft(Fire fire, Job flow, FlowVersion version, Map<String, WorkCalendar> calendars) {
        FireDetail given = fire.detail();
        LocalDate date = Objects.requireNonNullElse(given.businessDate(), version.dayOf(flow, fire));
        String param = Objects.requireNonNullElse(given.param(), flow.spec().param());
        Phrase problem = FlowRun.NO_MESSAGE;
        try {
            if (given.businessDate() == null) {
                date = version.businessDate(date, calendars);
            }
            param = new Placeholders(
                            date,
                            fire.scheduledAt().atZone(version.zone()),
                            flow.spec().param(),
                            Map.of())
                    .fill(param, 2 * FlowSpec.MAX_PARAM);
        } catch (InvalidInput e) {
            problem = Phrase.of("flow.cannotBegin", e.reason());
        }
        return new FlowRun(
                fire.id(),
                version,
                new FlowRun.Occasion(
                        fire.trigger(),
                        fire.scheduledAt(),
                        date,
                        Objects.requireNonNullElse(given.flowParam(), param),
                        given.by(),
                        given.step() == null || given.flowRunId() == null
                                ? null
                                : new FlowRun.Parent(given.flowRunId(), given.step()),
                        given.traceparent()),
                new FlowRun.Standing(FlowRun.State.WAITING, problem, fire.id(), fire.groupId(), null, null),
                Collections.nCopies(version.graph().size(), StepState.WAITING),
                Set.of());
    }
}
