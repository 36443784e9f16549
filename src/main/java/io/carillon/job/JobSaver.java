package io.carillon.job;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.cluster.Slices;
import io.carillon.core.group.GroupStore;
import io.carillon.core.job.Action;
import io.carillon.core.job.Cycles;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobEdit;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobNameStore;
import io.carillon.core.job.JobRefused;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.job.JobDrafts.Planned;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.carillon.run.trigger.TriggerStore;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Creates jobs and replaces their settings. */
public final class JobSaver {
    public static final int MAX_JOBS = 10_000;

    private static final int NAMED_IN_CYCLE = 50;

    private final Backend backend;
    private final Guards guards;

    public JobSaver(Backend backend, Guards guards) {
        this.backend = backend;
        this.guards = guards;
    }

    /** Stores all or none, and gives the jobs in order. They may name each other as children. An unchanged job keeps its version. */
    public Future<List<Job>> save(Work work, List<JobSave> saves) {
        boolean anyChildren =
                saves.stream().anyMatch(save -> !save.input().children().isEmpty());
        int unnumbered = (int) saves.stream().filter(save -> save.id() == null).count();
        Future<Void> ordered = anyChildren ? Locks.children(work.tx()) : Future.succeededFuture();
        return ordered.compose(locked -> read(work.tx(), saves))
                .compose(stored -> backend.writer()
                        .newIds(work.tx(), unnumbered)
                        .map(ids -> new JobDrafts(work.who(), stored).plan(saves, ids.iterator())))
                .compose(plans -> store(work, plans)
                        .compose(jobs -> refuseCycles(work, plans).map(jobs)));
    }

    /** Writes checked plans, with their script versions and audit lines. */
    Future<List<Job>> store(Work work, List<Planned> plans) {
        List<Planned> changing = plans.stream().filter(Planned::changes).toList();
        return refuseStrayCommands(work, changing)
                .compose(checked -> write(work, changing))
                .recover(failure -> Future.failedFuture(explain(failure, plans)))
                .compose(written -> {
                    Function<Planned, Job> after = plan -> Objects.requireNonNull(
                            written.getOrDefault(plan.draft().id(), plan.before()));
                    return askGuards(work, changing, after)
                            .compose(allowed -> ScriptStore.add(
                                    work.tx(),
                                    changing.stream()
                                            .flatMap(plan -> newScript(work, plan, after.apply(plan)))
                                            .toList()))
                            .compose(kept -> work.audit(changing.stream()
                                    .map(plan -> JobAudit.change(work.who(), plan.before(), after.apply(plan)))
                                    .toList()))
                            .map(plans.stream().map(after).toList());
                });
    }

    /** A guard judges all the jobs at once, so when it refuses, halving finds the one whose place is to be named. */
    private Future<?> askGuards(Work work, List<Planned> plans, Function<Planned, Job> after) {
        return Future.succeededFuture(plans.stream().map(after).toList())
                .compose(
                        jobs -> guards.ask(guard -> guard.jobsSaved(work, jobs)).mapEmpty())
                .recover(failure -> {
                    if (!(failure instanceof InvalidInput invalid) || plans.isEmpty()) {
                        return Future.failedFuture(failure);
                    }
                    if (plans.size() == 1) {
                        return Future.failedFuture(
                                invalid.under(plans.get(0).input().path()));
                    }
                    int half = plans.size() / 2;
                    return askGuards(work, plans.subList(0, half), after)
                            .compose(allowed -> askGuards(work, plans.subList(half, plans.size()), after))
                            .compose(allowed -> Future.failedFuture(invalid));
                });
    }

    private Future<JobDrafts.Stored> read(Tx tx, List<JobSave> saves) {
        Set<String> groupNames =
                saves.stream().map(save -> save.input().group()).collect(Collectors.toSet());
        List<Long> replacedIds = saves.stream()
                .filter(save -> !save.isNew())
                .map(save -> Objects.requireNonNull(save.id()))
                .toList();
        Set<JobName.Key> keys = saves.stream()
                .map(JobSave::input)
                .flatMap(input -> Stream.concat(Stream.of(input.key()), input.childKeys().stream()))
                .collect(Collectors.toSet());
        return GroupStore.named(tx, groupNames, GroupStore.Hold.AGAINST_DELETION)
                .compose(groups -> backend.writer()
                        .lock(tx, replacedIds)
                        .compose(replaced -> JobNameStore.find(tx, JobKind.JOB, keys)
                                .compose(named -> JobNameStore.of(
                                                tx,
                                                replaced.values().stream()
                                                        .flatMap(job -> job.children().stream())
                                                        .toList())
                                        .map(children -> new JobDrafts.Stored(groups, replaced, named, children)))));
    }

    /** Edits come first, so that a new job can take a name that an edit gives up. */
    private Future<Map<Long, Job>> write(Work work, List<Planned> plans) {
        List<JobEdit> edits = new ArrayList<>();
        List<JobDraft> drafts = new ArrayList<>();
        for (Planned plan : plans) {
            if (plan.before() == null) {
                drafts.add(plan.draft());
            } else {
                edits.add(new JobEdit(plan.before(), plan.draft()));
            }
        }
        Future<List<Job>> edited = edits.isEmpty()
                ? Future.succeededFuture(List.of())
                : backend.writer().update(work.tx(), edits).map(work::awaiting);
        return edited.compose(changed -> (drafts.isEmpty()
                        ? Future.succeededFuture(List.<Job>of())
                        : backend.writer().insert(work.tx(), drafts))
                .map(created -> Stream.concat(changed.stream(), created.stream())
                        .collect(Collectors.toMap(Job::id, job -> job))));
    }

    /** A parameter that an operator gave a waiting fire would become a command line. */
    private static Future<Void> refuseStrayCommands(Work work, List<Planned> plans) {
        Set<Long> turning = plans.stream()
                .filter(plan ->
                        plan.before() != null && !plan.before().spec().action().equals(Action.COMMAND))
                .filter(plan -> plan.draft().spec().action().equals(Action.COMMAND))
                .map(plan -> plan.draft().id())
                .collect(Collectors.toSet());
        if (turning.isEmpty()) {
            return Future.succeededFuture();
        }
        List<Integer> slices = work.tx().isRehearsal()
                ? List.of()
                : turning.stream().map(Slices::of).toList();
        return Locks.triggers(work.tx(), slices)
                .compose(locked -> TriggerStore.anyWithOwnParam(work.tx(), turning))
                .compose(found -> found.isEmpty()
                        ? Future.succeededFuture()
                        : Future.failedFuture(Refusal.conflict(
                                new InvalidInput("handler", Phrase.of("job.strayCommand", found.get())))));
    }

    private static Throwable explain(Throwable failure, List<Planned> plans) {
        if (failure instanceof JobRefused refused) {
            return refused.problem()
                    .under(inputOf(refused.jobId(), plans).map(JobInput::path).orElse(""));
        }
        return SaveRules.isNameClash(failure)
                ? Refusal.conflict(new InvalidInput("name", Phrase.of("job.nameJustTaken")))
                : failure;
    }

    private static Future<Void> refuseCycles(Work work, List<Planned> plans) {
        List<Long> parents = plans.stream()
                .map(Planned::draft)
                .filter(draft -> !draft.children().isEmpty())
                .map(JobDraft::id)
                .toList();
        if (parents.isEmpty()) {
            return Future.succeededFuture();
        }
        return JobNameStore.descendants(work.tx(), parents)
                .map(Cycles::find)
                .compose(cycle -> cycle.isEmpty()
                        ? Future.succeededFuture()
                        : JobNameStore.of(work.tx(), cycle)
                                .compose(names -> Future.failedFuture(cycleRefusal(work.who(), cycle, names, plans))));
    }

    private static InvalidInput cycleRefusal(
            Principal who, List<Long> cycle, Map<Long, JobName> names, List<Planned> plans) {
        Phrase route = Stream.concat(
                        cycle.stream()
                                .limit(NAMED_IN_CYCLE)
                                .map(names::get)
                                .map(name -> name != null && who.may(Role.VIEWER, name.groupId())
                                        ? Phrase.verbatim(name.key().toString())
                                        : Phrase.of("job.hiddenJob")),
                        Stream.of(Phrase.verbatim("...")).filter(rest -> cycle.size() > NAMED_IN_CYCLE))
                .reduce((parent, child) -> Phrase.of("job.arrow", parent, child))
                .orElseThrow();
        String path = cycle.stream()
                .flatMap(id -> inputOf(id, plans).stream())
                .findFirst()
                .map(JobInput::path)
                .orElse("");
        return new InvalidInput("children", Phrase.of("job.cycle", route)).under(path);
    }

    private static Optional<JobInput> inputOf(long jobId, List<Planned> plans) {
        return plans.stream()
                .filter(plan -> plan.draft().id() == jobId)
                .findFirst()
                .map(Planned::input);
    }

    private Stream<ScriptStore.Entry> newScript(Work work, Planned plan, Job job) {
        boolean same = plan.before() != null && plan.before().scriptVersion() == job.scriptVersion();
        if (same || !(job.spec().action() instanceof Action.Script script)) {
            return Stream.empty();
        }
        return Stream.of(new ScriptStore.Entry(
                job.id(),
                new ScriptVersion(
                        job.scriptVersion(),
                        script.language(),
                        script.source(),
                        work.who().name(),
                        plan.input().scriptNote(),
                        backend.clock().instant())));
    }
}
