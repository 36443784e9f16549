package io.carillon.xxljob.importer;

import io.carillon.access.Access;
import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.job.JobSave;
import io.carillon.job.JobSaver;
import io.carillon.job.ScriptStore;
import io.carillon.job.ScriptVersion;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.db.Locks;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.ImportedInstallationStore;
import io.carillon.xxljob.importer.ImportReport.Count;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;

/** Stores an XXL-JOB installation. Whoever can run it has the database, so it acts as an administrator. */
public final class Importer {
    /** Rolls a dry run back. */
    private static final class Rehearsed extends RuntimeException {
        private final transient ImportReport report;

        Rehearsed(ImportReport report) {
            super(null, null, false, false);
            this.report = report;
        }
    }

    /** The source's versions of these jobs' scripts. */
    public interface Scripts {
        Pages<Imported.Script> of(List<Long> jobIds);
    }

    /** Twice the period at which nodes read the registry. */
    private static final long NODES_HEAR_WITHIN_MS = 2000;

    private final Backend backend;
    private final JobSaver saver;
    private final Access access;

    public Importer(Backend backend) {
        this.backend = backend;
        this.saver = new JobSaver(backend, new Guards(List.of()));
        this.access = Access.of(backend);
    }

    /** Stores all or nothing, the cut-over included. */
    public Future<ImportReport> definitions(Imported source, Scripts scripts, ImportOrder order) {
        return backend.change(
                        Principal.administrator(Imported.BY),
                        work -> store(work, source, scripts, order)
                                .compose(report -> order.dryRun()
                                        ? Future.<ImportReport>failedFuture(new Rehearsed(report))
                                        : Future.succeededFuture(report)))
                .recover(failure -> failure instanceof Rehearsed rehearsed
                        ? Future.succeededFuture(rehearsed.report)
                        : Future.failedFuture(failure));
    }

    /**
     * Executors register only every 30 s, and a fire that is routed among the first few would go to the wrong ones: a
     * broadcast to one shard, and a serial job to two hosts at once. So before a cut-over the nodes are told of them
     * all, and given time to hear it. The cut-over itself adds those of groups that it makes.
     */
    public Future<Integer> announceExecutors(Imported source, ImportOrder.CutOver order) {
        return backend.database()
                .transaction(tx -> ImportStore.addExecutors(tx, order.executorsOf(source)))
                .compose(added -> added == 0
                        ? Future.succeededFuture(0)
                        : backend.vertx().timer(NODES_HEAR_WITHIN_MS).map(added));
    }

    /** Commits page by page, telling {@code progress} the size of each, and gives how many runs were new. */
    public Future<Long> history(Pages<Imported.Run> runs, Instant since, IntConsumer progress) {
        return backend.database()
                .session(tx -> ImportedHistoryStore.makePartitions(tx, since))
                .compose(made -> runs.drain(page -> backend.database()
                        .transaction(tx ->
                                Locks.imports(tx).compose(locked -> ImportedHistoryStore.addRuns(tx, page, since)))
                        .onSuccess(added -> progress.accept(page.size()))));
    }

    /** The statements that hand jobs back to XXL-JOB. Nothing is changed. */
    public Future<List<String>> wayBack(Imported source, Set<String> groups) {
        source.requireGroups(groups);
        return backend.database().session(tx -> WayBack.statements(tx, source, groups));
    }

    /** The statements that let XXL-JOB route at once, given the offset of its stored times. Nothing is changed. */
    public Future<List<String>> executorsBack(Set<String> groups, ZoneOffset stored) {
        return backend.database().session(tx -> WayBack.executors(tx, groups, stored));
    }

    /** Steps that lock slices, and so hold up a running node's pre-read, come last. */
    private Future<ImportReport> store(Work work, Imported source, Scripts scripts, ImportOrder order) {
        var report = new ImportReport();
        ImportOrder.CutOver cutOver = order.cutOver();
        return Locks.imports(work.tx())
                .compose(locked -> Locks.children(work.tx()))
                .compose(locked -> ImportedInstallationStore.remember(work.tx(), source))
                .compose(noted -> ImportStore.makeRoomForGroups(work.tx(), source))
                .compose(made -> order.dryRun() ? Future.succeededFuture() : ImportStore.makeRoom(work.tx(), source))
                .compose(made -> ImportedHistoryStore.putDays(work.tx(), source.days()))
                .map(days -> report.add(Count.DAYS, days))
                .compose(noted -> new GroupImport(work, order, report).store(source.groups()))
                .compose(groupIds -> new UserImport(work, access, report, groupIds.keySet())
                        .store(source.users())
                        .map(groupIds))
                .compose(groupIds -> jobs(work, source.jobs(), groupIds, report))
                .compose(written -> scripts(work, scripts, written))
                .map(versions -> report.add(Count.SCRIPT_VERSIONS, versions))
                .compose(noted -> cutOver == null
                        ? Future.succeededFuture()
                        : new CutOver(backend, work, cutOver, report).of(source))
                .map(report);
    }

    /** Gives those that were written. */
    private Future<List<Job>> jobs(
            Work work, List<Imported.Job> jobs, Map<String, Integer> groups, ImportReport report) {
        return ImportStore.known(work.tx(), jobs.stream().map(Imported.Job::id).toList(), groups.values())
                .map(known -> new JobChoice(known, groups.keySet(), report::note).saves(jobs))
                .compose(saves -> {
                    long created = saves.stream().filter(JobSave::isNew).count();
                    report.add(Count.NEW_JOBS, created).add(Count.CHANGED_JOBS, saves.size() - created);
                    return saver.save(work, saves);
                })
                .compose(saved -> {
                    Set<Long> ids = saved.stream().map(Job::id).collect(Collectors.toSet());
                    List<Imported.Job> taken =
                            jobs.stream().filter(job -> ids.contains(job.id())).toList();
                    return ImportStore.remember(work.tx(), taken).map(saved);
                });
    }

    private static Future<Long> scripts(Work work, Scripts scripts, List<Job> written) {
        List<Long> ids = written.stream()
                .filter(job -> job.spec().action() instanceof Action.Script)
                .map(Job::id)
                .toList();
        if (ids.isEmpty()) {
            return Future.succeededFuture(0L);
        }
        return scripts.of(ids)
                .drain(page -> ScriptStore.add(
                                work.tx(), page.stream().map(Importer::entry).toList())
                        .map(page.size()));
    }

    /** A version is a time in milliseconds. The source keeps seconds, so its id parts two saves within one. */
    private static ScriptStore.Entry entry(Imported.Script old) {
        long version = old.savedAt().toEpochMilli() + old.id() % 1000;
        return new ScriptStore.Entry(
                old.jobId(),
                new ScriptVersion(
                        version,
                        old.script().language(),
                        old.script().source(),
                        Imported.BY,
                        old.remark(),
                        old.savedAt()));
    }
}
