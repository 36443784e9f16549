package io.carillon.flow;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobNameStore;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.flow.run.FlowRun;
import io.carillon.job.JobFilter;
import io.carillon.job.JobQueries;
import io.carillon.job.JobView;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads flows. */
public final class FlowQueries {
    private final Backend backend;
    private final JobQueries jobs;
    private final FlowVersionStore versions;
    private final FlowRunViewStore runs;

    public FlowQueries(Backend backend, JobQueries jobs, FlowVersionStore versions, FlowRunViewStore runs) {
        this.backend = backend;
        this.jobs = jobs;
        this.versions = versions;
        this.runs = runs;
    }

    /** In order of id, each with up to {@code recent} of its fires. */
    public Future<Page<FlowView>> list(Principal who, JobFilter filter, Paging paging, int recent) {
        return jobs.list(who, JobKind.FLOW, filter, paging, recent)
                .compose(page -> backend.database()
                        .session(tx -> complete(tx, page.items()))
                        .map(flows -> new Page<>(flows, page.next())));
    }

    public Future<FlowView> get(Principal who, long id, int recent) {
        return jobs.get(who, JobKind.FLOW, id, recent)
                .compose(flow -> backend.database().session(tx -> complete(tx, List.of(flow))))
                .map(flows -> flows.get(0));
    }

    /** Flows that this transaction has saved or read, in the same order. */
    public Future<List<FlowView>> views(Work work, List<Job> flows) {
        return jobs.views(work, flows).compose(views -> complete(work.tx(), views));
    }

    private Future<List<FlowView>> complete(Tx tx, List<JobView> flows) {
        List<Long> ids = flows.stream().map(flow -> flow.job().id()).toList();
        return versions.current(tx, ids)
                .compose(current -> JobNameStore.of(
                                tx,
                                current.values().stream()
                                        .flatMap(version -> version.usedJobs().stream())
                                        .distinct()
                                        .toList())
                        .compose(names -> runs.latest(tx, ids).map(latest -> {
                            Map<Long, FlowRun> lastRuns =
                                    latest.stream().collect(Collectors.toMap(FlowRun::flowId, run -> run));
                            return flows.stream()
                                    .map(flow -> {
                                        FlowVersion version =
                                                current.get(flow.job().id());
                                        return new FlowView(
                                                flow,
                                                version == null
                                                        ? null
                                                        : version.named(
                                                                names,
                                                                flow.job().groupId()),
                                                lastRuns.get(flow.job().id()));
                                    })
                                    .toList();
                        })));
    }
}
