package io.carillon.flow;

import io.carillon.core.Backend;
import io.carillon.core.job.JobName;
import io.carillon.flow.backfill.Backfill;
import io.carillon.flow.definition.FlowJobStore;
import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.FlowRunDrafts;
import io.carillon.flow.run.FlowStepStore;
import io.carillon.flow.run.StepRecord;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.protocol.Messages;
import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads flow runs, those that wait for their first turn too. */
public final class FlowRunQueries {
    /** A page ends early once its flow runs have this many steps. */
    private static final int STEPS_PER_PAGE = 50_000;

    /** Shared by the steps of one flow run. A step's whole message is on its run. */
    private static final int MESSAGE_CHARACTERS = 2_000_000;

    private final Backend backend;
    private final FlowRunViewStore views;
    private final FlowRunDrafts drafts;

    public FlowRunQueries(Backend backend, FlowRunViewStore views, FlowRunDrafts drafts) {
        this.backend = backend;
        this.views = views;
        this.drafts = drafts;
    }

    /** Newest first. Waiting fires are read before stored runs, so that one which begins in between is not missed. */
    public Future<Page<FlowRunView>> list(Principal who, FlowRunFilter filter, Paging paging) {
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
                                .map(names -> page.map(run -> view(run, names, Map.of())))));
    }

    public Future<FlowRunView> get(Principal who, long id) {
        return backend.database().session(tx -> get(tx, who, id));
    }

    /** The messages of jobs in groups that the principal may not see are left out. */
    public Future<FlowRunView> get(Tx tx, Principal who, long id) {
        return find(tx, id)
                .compose(run -> FlowJobStore.names(tx, List.of(run.flowId())).compose(flows -> {
                    who.require(
                            Role.VIEWER,
                            Objects.requireNonNull(flows.get(run.flowId())).groupId(),
                            "flow run " + id);
                    int length = Math.min(
                            Messages.MAX_LENGTH,
                            MESSAGE_CHARACTERS / run.steps().size());
                    return FlowJobStore.names(tx, run.version().usedJobs())
                            .compose(jobs -> FlowStepStore.records(tx, id, length)
                                    .map(records -> view(run, flows, visible(who, run, jobs, records))));
                }));
    }

    /** Checks no permission. */
    Future<FlowRun> find(Tx tx, long id) {
        return FlowRunViewStore.queued(tx, id)
                .compose(queued -> queued.isEmpty()
                        ? views.find(tx, id)
                        : drafts.of(tx, queued).map(runs -> runs.stream().findFirst()))
                .map(found -> found.orElseThrow(() -> Refusal.notFound("flow run " + id)));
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

    private static Map<Integer, StepRecord> visible(
            Principal who, FlowRun run, Map<Long, JobName> jobs, Map<Integer, StepRecord> records) {
        Map<Integer, StepRecord> shown = new HashMap<>(records);
        shown.replaceAll((position, step) -> {
            JobName job = jobs.get(run.version().jobIds().get(position));
            return job == null || who.may(Role.VIEWER, job.groupId())
                    ? step
                    : new StepRecord(step.fireIds(), step.startedAt(), step.endedAt(), "", step.note());
        });
        return shown;
    }

    private static FlowRunView view(FlowRun run, Map<Long, JobName> flows, Map<Integer, StepRecord> records) {
        JobName flow = Objects.requireNonNull(flows.get(run.flowId()));
        return new FlowRunView(run, flow.group(), flow.name(), records);
    }
}
