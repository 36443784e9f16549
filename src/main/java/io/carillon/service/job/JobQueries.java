package io.carillon.service.job;

import io.carillon.access.Principal;
import io.carillon.access.Role;
import io.carillon.input.Words;
import io.carillon.model.Job;
import io.carillon.model.JobKind;
import io.carillon.model.Refusal;
import io.carillon.model.view.HourTotals;
import io.carillon.model.view.JobFilter;
import io.carillon.model.view.JobView;
import io.carillon.model.view.Page;
import io.carillon.model.view.Paging;
import io.carillon.model.view.Period;
import io.carillon.schedule.Schedule;
import io.carillon.service.Backend;
import io.carillon.service.Work;
import io.carillon.store.JobViews;
import io.carillon.store.OverviewStore;
import io.carillon.store.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Reads jobs or flows. */
public final class JobQueries {
    public static final int MAX_RECENT_RUNS = 50;

    private final Backend backend;
    private final JobViews views;

    public JobQueries(Backend backend) {
        this.backend = backend;
        this.views = new JobViews(backend.jobs());
    }

    /** In order of id, each with up to {@code recent} runs. */
    public Future<Page<JobView>> list(Principal who, JobKind kind, JobFilter filter, Paging paging, int recent) {
        return backend.within(
                who,
                filter.group(),
                (tx, scope) -> JobViews.find(tx, kind, filter, scope, paging)
                        .compose(ids -> JobViews.fitting(tx, ids, paging))
                        .compose(ids -> views.of(tx, ids.items(), who.scope(Role.VIEWER), recent)
                                .map(found -> new Page<>(found, ids.next()))));
    }

    public Future<JobView> get(Principal who, JobKind kind, long id, int recent) {
        return backend.database()
                .session(tx -> find(tx, who, kind, id)
                        .compose(job -> views.of(tx, List.of(id), who.scope(Role.VIEWER), recent)))
                .map(found ->
                        found.stream().findFirst().orElseThrow(() -> Refusal.notFound(Words.of(kind) + " " + id)));
    }

    /** Jobs that this transaction has saved or read, in the same order. */
    public Future<List<JobView>> views(Work work, List<Job> jobs) {
        return views.of(
                work.tx(), jobs.stream().map(Job::id).toList(), work.who().scope(Role.VIEWER), 0);
    }

    public Future<List<HourTotals>> hours(Principal who, JobKind kind, long id, Period period) {
        return backend.database()
                .session(tx -> find(tx, who, kind, id).compose(job -> OverviewStore.hoursOfJob(tx, id, period)));
    }

    /** The coming instants of a schedule that is not saved. */
    public Future<List<Instant>> preview(Schedule schedule, Instant after, int count) {
        return backend.database()
                .session(tx -> JobViews.timetable(tx, schedule, after.truncatedTo(ChronoUnit.SECONDS)))
                .map(timetable -> timetable.preview(after, count));
    }

    /** The job, if the principal may see it. */
    public Future<Job> find(Tx tx, Principal who, JobKind kind, long id) {
        return backend.jobs().current(tx, List.of(id)).map(found -> who.require(Role.VIEWER, kind, id, found.get(id)));
    }
}
