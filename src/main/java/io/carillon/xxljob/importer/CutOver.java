package io.carillon.xxljob.importer;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobEdit;
import io.carillon.platform.db.Tx;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import io.carillon.xxljob.importer.ImportReport.Count;
import io.carillon.xxljob.importer.ImportStore.Known;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The cut-over: resumes the jobs that were running in the source, from where it left off, and each only once. */
final class CutOver {
    private final Backend backend;
    private final Work work;
    private final Tx tx;
    private final ImportOrder.CutOver order;
    private final ImportReport report;

    CutOver(Backend backend, Work work, ImportOrder.CutOver order, ImportReport report) {
        this.backend = backend;
        this.work = work;
        this.tx = work.tx();
        this.order = order;
        this.report = report;
    }

    Future<?> of(Imported source) {
        source.requireGroups(order.groups());
        List<Imported.Job> chosen = source.jobs().stream().filter(order::covers).toList();
        return ImportStore.addExecutors(tx, order.executorsOf(source))
                .compose(added -> backend.writer().lock(tx, ids(chosen)))
                .compose(locked -> ImportStore.known(tx, List.of(), List.of()))
                .compose(known -> {
                    List<Imported.Job> open = chosen.stream()
                            .filter(job -> isOpen(known, job.id()))
                            .toList();
                    open.forEach(job -> noteSplitFamily(job, known, source));
                    List<Imported.Job> running = open.stream()
                            .filter(job -> job.running() && isPaused(job, Objects.requireNonNull(known.get(job.id()))))
                            .toList();
                    report.add(Count.CUT_OVER, open.size()).add(Count.RESUMED, running.size());
                    return ImportStore.markCutOver(tx, ids(open)).compose(marked -> resume(running));
                });
    }

    private Future<?> resume(List<Imported.Job> running) {
        return ImportStore.keepPhase(tx, running)
                .compose(kept -> ImportStore.firedHere(tx, running))
                .compose(fired -> backend.jobs()
                        .current(tx, ids(running))
                        .compose(jobs -> tx.now().compose(now -> resume(running, jobs, fired, now))));
    }

    private Future<?> resume(List<Imported.Job> running, Map<Long, Job> jobs, Map<Long, Instant> fired, Instant now) {
        long behind = running.stream()
                .filter(old -> old.nextAt() != null && !old.nextAt().isAfter(now))
                .count();
        var missed = new SwitchFires(now, order.catchUp(), behind);
        List<JobEdit> edits = new ArrayList<>();
        for (Imported.Job old : running) {
            Job job = Objects.requireNonNull(jobs.get(old.id()));
            Instant from = latest(
                    Objects.requireNonNullElse(old.nextAt(), now),
                    fired.getOrDefault(old.id(), Instant.EPOCH).plusMillis(1));
            missed.add(job, from);
            edits.add(new JobEdit(
                    job, JobDraft.of(job).with(Job.Status.ENABLED), false, latest(from, now.plusMillis(1))));
        }
        report.add(Count.SWITCH_FIRES, missed.fires().size());
        missed.passedOver()
                .forEach(passed -> report.note(new Oddity(
                        JobChoice.subject(passed.job().id(), passed.job().name()),
                        passed.stretch().count() + " instants from "
                                + passed.stretch().first() + " on are too old or too many to run now",
                        "recorded as skipped")));
        return backend.writer()
                .update(tx, edits)
                .map(work::awaiting)
                .compose(resumed -> work.audit(resumed.stream()
                        .map(job -> AuditEntry.of(work.who().name(), "resume", job))
                        .toList()))
                .compose(audited -> backend.ledger().passOver(tx, missed.passedOver()))
                .compose(recorded -> backend.ledger().start(tx, missed.fires()));
    }

    private boolean isPaused(Imported.Job job, Known here) {
        if (here.enabled()) {
            report.note(new Oddity(JobChoice.subject(job), "was already resumed here", "left as it is"));
        }
        return !here.enabled();
    }

    /** Whichever system runs a parent fires its children, and only one of the two reaches a group's executors. */
    private void noteSplitFamily(Imported.Job parent, Map<Long, Known> known, Imported source) {
        if (order.groups().isEmpty() || parent.children().isEmpty()) {
            return;
        }
        source.jobs().stream()
                .filter(job -> parent.children().contains(job.id()) && !order.covers(job) && isOpen(known, job.id()))
                .forEach(child -> report.note(new Oddity(
                        JobChoice.subject(parent),
                        "its child " + child.id() + " is in " + child.group() + ", which is not cut over",
                        "Carillon fires it, so cut that group over too")));
    }

    private static boolean isOpen(Map<Long, Known> known, long jobId) {
        Known here = known.get(jobId);
        return here != null && here.exists() && !here.cutOver();
    }

    private static List<Long> ids(List<Imported.Job> jobs) {
        return jobs.stream().map(Imported.Job::id).toList();
    }

    private static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
