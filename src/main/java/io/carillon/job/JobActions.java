package io.carillon.job;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.fire.Pause;
import io.carillon.core.fire.PauseStore;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobEdit;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Paging;
import io.carillon.run.trigger.TriggerOrder;
import io.carillon.run.trigger.Triggers;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Pauses, resumes, triggers and deletes jobs or flows, singly or in bulk. */
public final class JobActions {
    public enum Verb {
        PAUSE,
        RESUME,
        TRIGGER,
        DELETE
    }

    private final Backend backend;
    private final Guards guards;
    private final Triggers triggers;

    public JobActions(Backend backend, Guards guards, Triggers triggers) {
        this.backend = backend;
        this.guards = guards;
        this.triggers = triggers;
    }

    /** The ids of all that the filter matches. Refuses more than one call may act on. */
    public Future<List<Long>> matching(Work work, JobKind kind, JobFilter filter) {
        return work.scope(filter.group())
                .compose(
                        scope -> JobViewStore.find(work.tx(), kind, filter, scope, new Paging(JobSaver.MAX_JOBS, null)))
                .map(page -> {
                    if (page.next() != null) {
                        throw new InvalidInput("filter", Phrase.of("fire.tooManyMatches", JobSaver.MAX_JOBS));
                    }
                    return page.items();
                });
    }

    /** Checks that {@link #apply} would be allowed, and gives how many it would change. */
    public Future<Integer> rehearse(Work work, JobKind kind, Verb verb, Collection<Long> ids) {
        return backend.jobs()
                .current(work.tx(), ids)
                .map(found -> affected(work, kind, verb, ids, found).size());
    }

    /** Acts on all or none. Gives how many changed: pausing a paused job changes nothing. */
    public Future<Integer> apply(Work work, JobKind kind, Verb verb, Collection<Long> ids) {
        if (verb == Verb.PAUSE) {
            return pause(work, kind, ids, PauseOrder.BARE);
        }
        if (verb == Verb.TRIGGER) {
            return triggers.all(
                            work,
                            ids.stream()
                                    .distinct()
                                    .map(id -> TriggerOrder.now(work.who(), kind, id))
                                    .toList())
                    .map(List::size);
        }
        return backend.writer()
                .lock(work.tx(), ids)
                .map(found -> affected(work, kind, verb, ids, found))
                .compose(jobs -> jobs.isEmpty()
                        ? Future.succeededFuture(0)
                        : set(work, verb, jobs).map(jobs.size()));
    }

    /** Gives how many were not paused before. For the others, a reason or an end replaces what their pause had. */
    public Future<Integer> pause(Work work, JobKind kind, Collection<Long> ids, PauseOrder order) {
        return backend.writer().lock(work.tx(), ids).compose(found -> {
            List<Job> fresh = affected(work, kind, Verb.PAUSE, ids, found);
            List<Job> described = order.equals(PauseOrder.BARE) ? fresh : List.copyOf(found.values());
            Pause pause = new Pause(work.who().name(), order.reason(), backend.now(), order.until());
            return update(work, Verb.PAUSE, fresh)
                    .compose(paused -> PauseStore.describe(
                            work.tx(), described.stream().map(Job::id).toList(), pause))
                    .compose(stored -> work.audit(described.stream()
                            .map(job -> AuditEntry.of(work.who().name(), "pause", job)
                                    .with(null, order.said()))
                            .toList()))
                    .map(fresh.size());
        });
    }

    /** Deletes the runs stored before the instant, a chunk to a transaction, and gives how many. The job may be deleted. */
    public Future<Long> deleteHistory(Principal who, long jobId, Instant before) {
        return backend.change(
                        who,
                        work -> backend.jobs()
                                .current(work.tx(), List.of(jobId))
                                .compose(found -> {
                                    Job job = found.values().stream()
                                            .findFirst()
                                            .orElseThrow(() -> Refusal.notFound(Phrase.of("fire.job", jobId)));
                                    who.require(Role.EDITOR, job.groupId(), Phrase.of("fire.job", jobId));
                                    return work.audit(AuditEntry.of(who.name(), "delete_history", job)
                                            .with(null, Map.of("before", before.toString())));
                                }))
                .compose(audited -> deleteChunks(jobId, who.scope(Role.EDITOR), before, 0));
    }

    private Future<Long> deleteChunks(long jobId, GroupScope scope, Instant before, long soFar) {
        return backend.database()
                .session(tx -> JobHistoryStore.deleteChunk(tx, jobId, scope, before))
                .compose(deleted -> deleted < JobHistoryStore.ROWS_PER_CHUNK
                        ? Future.succeededFuture(soFar + deleted)
                        : deleteChunks(jobId, scope, before, soFar + deleted));
    }

    private Future<List<Job>> update(Work work, Verb verb, List<Job> jobs) {
        List<JobEdit> edits = jobs.stream()
                .map(job -> new JobEdit(job, JobDraft.of(job).with(status(verb))))
                .toList();
        return edits.isEmpty()
                ? Future.succeededFuture(List.of())
                : backend.writer().update(work.tx(), edits).map(work::awaiting);
    }

    private Future<Void> set(Work work, Verb verb, List<Job> jobs) {
        return update(work, verb, jobs).compose(changed -> {
            if (verb != Verb.DELETE) {
                return work.audit(changed.stream()
                        .map(job -> AuditEntry.of(work.who().name(), Words.of(verb), job))
                        .toList());
            }
            return guards.ask(guard -> guard.jobsDeleted(work, changed))
                    .compose(allowed -> work.audit(IntStream.range(0, jobs.size())
                            .mapToObj(i -> JobAudit.change(work.who(), jobs.get(i), changed.get(i)))
                            .toList()));
        });
    }

    private static List<Job> affected(Work work, JobKind kind, Verb verb, Collection<Long> ids, Map<Long, Job> found) {
        Role role = verb == Verb.DELETE ? Role.EDITOR : Role.OPERATOR;
        return ids.stream()
                .distinct()
                .map(id -> JobRights.require(work.who(), role, kind, id, found.get(id)))
                .filter(job -> verb == Verb.TRIGGER || job.status() != status(verb))
                .toList();
    }

    private static Job.Status status(Verb verb) {
        return switch (verb) {
            case PAUSE -> Job.Status.PAUSED;
            case DELETE -> Job.Status.DELETED;
            case RESUME, TRIGGER -> Job.Status.ENABLED;
        };
    }
}
