package io.carillon.flow;

import io.carillon.core.Backend;
import io.carillon.core.job.Action;
import io.carillon.core.job.JobName;
import io.carillon.flow.backfill.Backfill;
import io.carillon.flow.definition.FlowJobStore;
import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.FlowRunDrafts;
import io.carillon.flow.run.FlowStepStore;
import io.carillon.flow.run.FlowWaitStore;
import io.carillon.flow.run.SecondPerson;
import io.carillon.flow.run.StepRecord;
import io.carillon.flow.run.StepState;
import io.carillon.flow.run.StepWaits;
import io.carillon.flow.timeline.FlowTimeline;
import io.carillon.flow.timeline.FlowTimelineStore;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.protocol.Messages;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads flow runs, those that wait for their first turn too. */
public final class FlowRunQueries {
    /** A page ends early once its flow runs have this many steps. */
    private static final int STEPS_PER_PAGE = 50_000;

    /** Shared by the steps of one flow run. A step's whole message is on its run. */
    private static final int MESSAGE_CHARACTERS = 2_000_000;

    private static final Action FILE_WAIT = new Action.Handler("file");

    private final Backend backend;
    private final FlowRunViewStore views;
    private final FlowRunDrafts drafts;

    public FlowRunQueries(Backend backend, FlowRunViewStore views, FlowRunDrafts drafts) {
        this.backend = backend;
        this.views = views;
        this.drafts = drafts;
    }

    /** Newest first. Waiting fires are read before stored runs, so that one which begins in between is not missed. */
    Future<Page<FlowRunView>> list(Principal who, FlowRunFilter filter, Paging paging) {
        return backend.within(
                who,
                filter.group(),
                (tx, scope) -> waiting(tx, filter, scope, paging)
                        .compose(waiting ->
                                views.list(tx, filter, scope, paging).map(stored -> page(waiting, stored, paging)))
                        .compose(page -> FlowJobStore.names(
                                        tx,
                                        page.items().stream()
                                                .map(FlowRun::flowId)
                                                .distinct()
                                                .toList())
                                .compose(names -> stalled(tx, page.items())
                                        .compose(stalled -> keptBack(tx, page.items())
                                                .map(kept -> page.map(
                                                        run -> view(run, names, kept, waits(run, stalled), null)))))));
    }

    public Future<FlowRunView> get(Principal who, long id) {
        return backend.database().session(tx -> get(tx, who, id));
    }

    /** The messages of jobs in groups that the principal may not see are left out. */
    public Future<FlowRunView> get(Tx tx, Principal who, long id) {
        return find(tx, id)
                .compose(run -> FlowJobStore.names(
                                tx,
                                Stream.concat(Stream.of(run.flowId()), run.version().usedJobs().stream())
                                        .toList())
                        .compose(names -> {
                            who.require(
                                    Role.VIEWER,
                                    Objects.requireNonNull(names.get(run.flowId()))
                                            .groupId(),
                                    Phrase.of("flow.run", id));
                            return waits(tx, run)
                                    .compose(waits -> detail(tx, run, waits.keySet())
                                            .compose(detail -> involves(tx, who, run)
                                                    .map(involved -> visible(who, run, names, detail, involved)))
                                            .compose(detail -> keptBack(tx, List.of(run))
                                                    .map(kept -> view(run, names, kept, waits, detail))));
                        }));
    }

    private static Future<Boolean> involves(Tx tx, Principal who, FlowRun run) {
        return SecondPerson.objection(tx, run, who.name()).map(Optional::isPresent);
    }

    /** The running steps whose job is the built-in wait for a file. */
    Future<Set<Integer>> fileWaits(Tx tx, FlowRun run) {
        List<Long> jobIds = run.version().jobIds();
        List<Integer> running = IntStream.range(0, jobIds.size())
                .filter(step -> run.steps().get(step) == StepState.RUNNING)
                .boxed()
                .toList();
        if (running.isEmpty()) {
            return Future.succeededFuture(Set.of());
        }
        return backend.jobs()
                .current(tx, running.stream().map(jobIds::get).distinct().toList())
                .map(jobs -> running.stream()
                        .filter(step -> Stream.ofNullable(jobs.get(jobIds.get(step)))
                                .anyMatch(job -> job.spec().action().equals(FILE_WAIT)))
                        .collect(Collectors.toSet()));
    }

    /** The timeline of a flow run, and its deadline. Checks no permission. */
    public Future<FlowRunView.Detail> outlook(Tx tx, FlowRun run) {
        return waits(tx, run).compose(waits -> detail(tx, run, waits.keySet()));
    }

    /** Checks no permission. */
    public Future<FlowRun> find(Tx tx, long id) {
        return FlowRunViewStore.queued(tx, id)
                .compose(queued -> queued.isEmpty()
                        ? views.find(tx, id)
                        : drafts.of(tx, queued).map(runs -> runs.stream().findFirst()))
                .map(found -> found.orElseThrow(() -> Refusal.notFound(Phrase.of("flow.run", id))));
    }

    private Future<List<FlowRun>> waiting(Tx tx, FlowRunFilter filter, GroupScope scope, Paging paging) {
        if (!filter.allowsWaiting()) {
            return Future.succeededFuture(List.of());
        }
        LocalDate date = filter.businessDate();
        // A waiting fire's date is not stored, so a search by date has to look at many.
        Paging reach = date == null ? paging : new Paging(Backfill.MAX_FIRES, paging.cursor());
        return FlowRunViewStore.queued(tx, filter.flow(), scope, reach)
                .compose(fires -> drafts.of(tx, fires))
                .map(runs -> runs.stream()
                        .filter(run ->
                                date == null || run.occasion().businessDate().equals(date))
                        .toList());
    }

    private static Page<FlowRun> page(List<FlowRun> waiting, List<FlowRun> stored, Paging paging) {
        Map<Long, FlowRun> byId = new TreeMap<>(Comparator.reverseOrder());
        Stream.concat(waiting.stream(), stored.stream()).forEach(run -> byId.put(run.id(), run));
        List<FlowRun> runs = List.copyOf(byId.values());
        int shown = 0;
        for (int steps = 0; shown < Math.min(paging.limit(), runs.size()) && steps < STEPS_PER_PAGE; shown++) {
            steps += runs.get(shown).steps().size();
        }
        return new Paging(shown, null).page(runs, FlowRun::id);
    }

    private Future<FlowRunView.Detail> detail(Tx tx, FlowRun run, Set<Integer> waiting) {
        int length =
                Math.min(Messages.MAX_LENGTH, MESSAGE_CHARACTERS / run.steps().size());
        Future<Map<String, Duration>> history = run.steps().stream().allMatch(StepState::isSettled)
                ? Future.succeededFuture(Map.of())
                : FlowTimelineStore.usual(tx, run.flowId());
        return history.compose(usual -> FlowStepStore.records(tx, run.id(), length)
                .compose(stored -> {
                    Map<Integer, StepRecord> records = new HashMap<>(stored);
                    records.replaceAll((position, step) ->
                            waiting.contains(position) && run.steps().get(position) == StepState.RUNNING
                                    ? step.notStarted()
                                    : step);
                    return fileWaits(tx, run)
                            .compose(files -> FlowTimelineStore.deadline(tx, run.id())
                                    .map(deadline -> new FlowRunView.Detail(
                                            records,
                                            files,
                                            FlowTimeline.of(
                                                    run,
                                                    records,
                                                    usual,
                                                    backend.now().truncatedTo(ChronoUnit.MILLIS)),
                                            deadline.map(run.occasion().scheduledAt()::plus)
                                                    .orElse(null),
                                            false)));
                }));
    }

    private static Future<Map<Long, Phrase>> keptBack(Tx tx, List<FlowRun> runs) {
        return FlowRunViewStore.keptBack(
                tx, runs.stream().flatMap(run -> waitingFire(run).stream()).toList());
    }

    private static Optional<Long> waitingFire(FlowRun run) {
        return Optional.ofNullable(run.standing().fireId())
                .filter(id -> run.standing().state() == FlowRun.State.WAITING);
    }

    private static Future<Map<FlowStepStore.Key, Phrase>> stalled(Tx tx, List<FlowRun> runs) {
        return FlowRunViewStore.stalled(
                tx,
                runs.stream()
                        .filter(run -> run.steps().contains(StepState.RUNNING))
                        .map(FlowRun::id)
                        .toList());
    }

    private static Future<Map<Integer, Phrase>> waits(Tx tx, FlowRun run) {
        Future<List<FlowWaitStore.Watch>> watching = run.steps().contains(StepState.WATCHING)
                ? FlowWaitStore.of(tx, run.id())
                : Future.succeededFuture(List.of());
        return watching.compose(watches -> stalled(tx, List.of(run)).map(stalled -> {
            Map<Integer, Phrase> waits = waits(run, stalled);
            watches.stream()
                    .filter(watch -> run.steps().get(watch.key().position()) == StepState.WATCHING)
                    .forEach(watch -> waits.put(
                            watch.key().position(),
                            Phrase.of("flow.waitsFor", StepWaits.describe(run.version(), watch))));
            return waits;
        }));
    }

    private static Map<Integer, Phrase> waits(FlowRun run, Map<FlowStepStore.Key, Phrase> stalled) {
        Map<Integer, Phrase> waits = new HashMap<>();
        stalled.forEach((key, reason) -> {
            if (key.flowRunId() == run.id() && run.steps().get(key.position()) == StepState.RUNNING) {
                waits.put(key.position(), reason);
            }
        });
        return waits;
    }

    private static FlowRunView.Detail visible(
            Principal who, FlowRun run, Map<Long, JobName> jobs, FlowRunView.Detail detail, boolean involved) {
        Map<Integer, StepRecord> shown = new HashMap<>(detail.records());
        shown.replaceAll((position, step) -> {
            JobName job = run.version().graph().step(position).fires()
                    ? jobs.get(run.version().jobIds().get(position))
                    : null;
            return job == null || who.may(Role.VIEWER, job.groupId()) ? step : step.withoutMessage();
        });
        return new FlowRunView.Detail(shown, detail.fileWaits(), detail.timeline(), detail.deadline(), involved);
    }

    private static FlowRunView view(
            FlowRun run,
            Map<Long, JobName> flows,
            Map<Long, Phrase> keptBack,
            Map<Integer, Phrase> waits,
            FlowRunView.@Nullable Detail detail) {
        JobName flow = Objects.requireNonNull(flows.get(run.flowId()));
        Phrase message =
                waitingFire(run).map(keptBack::get).orElse(run.standing().message());
        return new FlowRunView(run, flow.group(), flow.name(), message, waits, detail);
    }
}
