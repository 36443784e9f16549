package io.carillon.job;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.core.run.Period;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Reads jobs or flows. */
public final class JobQueries {
    public static final int MAX_RECENT_RUNS = 50;

    private final Backend backend;
    private final JobViewStore views;

    public JobQueries(Backend backend) {
        this.backend = backend;
        this.views = new JobViewStore(backend.jobs());
    }

    /** In order of id, each with up to {@code recent} runs. */
    public Future<Page<JobView>> list(Principal who, JobKind kind, JobFilter filter, Paging paging, int recent) {
        return backend.within(
                who,
                filter.group(),
                (tx, scope) -> JobViewStore.find(tx, kind, filter, scope, paging)
                        .compose(ids -> JobViewStore.fitting(tx, ids, paging))
                        .compose(ids -> views.of(tx, ids.items(), who.scope(Role.VIEWER), recent)
                                .map(found -> new Page<>(found, ids.next()))));
    }

    public Future<JobView> get(Principal who, JobKind kind, long id, int recent) {
        return backend.database()
                .session(tx -> find(tx, who, kind, id)
                        .compose(job -> views.of(tx, List.of(id), who.scope(Role.VIEWER), recent)))
                .map(found -> found.stream()
                        .findFirst()
                        .orElseThrow(() -> Refusal.notFound(
                                kind == JobKind.JOB ? Phrase.of("fire.job", id) : Phrase.of("fire.flow", id))));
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

    /** The timetable that a new job would get, but for its share of the jitter. */
    public Future<Timetable> timetable(Schedule schedule, Instant after) {
        return backend.database()
                .session(tx -> JobViewStore.timetable(tx, 0, schedule, after.truncatedTo(ChronoUnit.SECONDS)));
    }

    /** The timetable that saving the schedule would give the job or flow. */
    public Future<Timetable> timetable(Principal who, long jobId, Schedule schedule, Instant after) {
        return backend.database()
                .session(tx -> backend.jobs().current(tx, List.of(jobId)).compose(found -> {
                    Job job = found.get(jobId);
                    boolean unchanged = job != null
                            && who.may(Role.VIEWER, job.groupId())
                            && schedule.equals(job.spec().schedule());
                    return JobViewStore.timetable(
                            tx,
                            jobId,
                            schedule,
                            job != null && unchanged ? job.anchor() : after.truncatedTo(ChronoUnit.SECONDS));
                }));
    }

    /** The job, if the principal may see it. */
    public Future<Job> find(Tx tx, Principal who, JobKind kind, long id) {
        return backend.jobs()
                .current(tx, List.of(id))
                .map(found -> JobRights.require(who, Role.VIEWER, kind, id, found.get(id)));
    }
}
