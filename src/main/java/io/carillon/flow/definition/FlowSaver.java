package io.carillon.flow.definition;

import io.carillon.calendar.CalendarStore;
import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.group.GroupStore;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobEdit;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRefused;
import io.carillon.core.job.JobSpec;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.job.JobInput;
import io.carillon.job.SaveRules;
import io.carillon.protocol.KeptCredentials;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates flows and replaces their settings. */
public final class FlowSaver {

    private record Stored(Job flow, @Nullable FlowVersion version) {}

    private final Backend backend;
    private final Guards guards;
    private final FlowVersionStore versions;

    public FlowSaver(Backend backend, Guards guards, FlowVersionStore versions) {
        this.backend = backend;
        this.guards = guards;
        this.versions = versions;
    }

    /** Its steps may name jobs, and it may name calendars, that this transaction has saved. An unchanged flow keeps its version. */
    public Future<Job> save(Work work, FlowSave save) {
        FlowInput input = save.input();
        Long id = save.id();
        return groupId(work, input.job())
                .compose(groupId -> id == null
                        ? backend.writer()
                                .newIds(work.tx(), 1)
                                .compose(ids -> plan(work, input, ids.get(0), groupId, null))
                        : lock(work, input.job(), id).compose(before -> plan(work, input, id, groupId, before)));
    }

    private static Future<Integer> groupId(Work work, JobInput input) {
        return GroupStore.named(work.tx(), List.of(input.group()), GroupStore.Hold.AGAINST_DELETION)
                .map(found -> SaveRules.editableGroup(work.who(), input, found.get(input.group()))
                        .id());
    }

    private Future<Stored> lock(Work work, JobInput input, long id) {
        return backend.writer().lock(work.tx(), List.of(id)).compose(found -> {
            Job flow = SaveRules.replaceable(work.who(), input, JobKind.FLOW, id, found.get(id));
            return versions.current(work.tx(), List.of(id)).map(current -> new Stored(flow, current.get(id)));
        });
    }

    private Future<Job> plan(Work work, FlowInput input, long id, int groupId, @Nullable Stored before) {
        JobInput job = input.job();
        Job.Status status = SaveRules.status(job, before == null ? null : before.flow());
        JobDraft draft = new JobDraft(id, groupId, job.name(), status, keeping(job, before), List.of());
        int number = before == null ? 1 : before.flow().version() + 1;
        StepJobs named = new StepJobs(work, input, id, groupId);
        return requireCalendar(work, input)
                .compose(found -> named.resolve(backend.jobs()))
                .compose(steps -> {
                    FlowSpec spec = input.spec();
                    FlowVersion version = new FlowVersion(
                            0,
                            id,
                            number,
                            steps.keeping(before == null ? null : before.version(), job.path()),
                            steps.jobIds(),
                            spec.zone(backend.zone()),
                            spec.dateCalendar());
                    boolean sameSteps = before != null
                            && before.version() != null
                            && before.version().runsLike(version);
                    if (before != null
                            && sameSteps
                            && JobDraft.of(before.flow()).equals(draft)) {
                        return Future.succeededFuture(before.flow());
                    }
                    return named.checkSubFlows(new StepRights(backend.jobs(), versions), version)
                            .compose(sound -> write(work, job, before, draft))
                            .compose(flow -> (sameSteps
                                            ? Future.<Void>succeededFuture()
                                            : versions.add(work.tx(), version))
                                    .compose(added -> FlowVersionStore.noteEditor(
                                            work.tx(), id, work.who().name()))
                                    .compose(noted -> guards.ask(guard -> guard.jobsSaved(work, List.of(flow))))
                                    .compose(allowed -> work.audit(auditLine(work, before, new Stored(flow, version))))
                                    .map(flow));
                });
    }

    /** With the HTTP credentials that the flow's own parameter keeps. */
    private static JobSpec keeping(JobInput input, @Nullable Stored before) {
        String saved = before == null ? "" : before.flow().spec().param();
        try {
            return input.spec()
                    .withParam(KeptCredentials.keepIfCall(input.spec().param(), saved));
        } catch (InvalidInput e) {
            throw e.under(input.path());
        }
    }

    private static Future<?> requireCalendar(Work work, FlowInput input) {
        String name = input.definition().businessDate().calendar();
        return CalendarStore.pinned(work.tx(), Stream.of(name)).map(found -> {
            if (name != null && found.isEmpty()) {
                throw new InvalidInput("businessDate.calendar", Phrase.of("flow.noSuchCalendar", Words.quote(name)))
                        .under(input.job().path());
            }
            return found;
        });
    }

    private Future<Job> write(Work work, JobInput input, @Nullable Stored before, JobDraft draft) {
        Future<List<Job>> written = before == null
                ? backend.writer().insert(work.tx(), List.of(draft))
                : backend.writer()
                        .update(work.tx(), List.of(new JobEdit(before.flow(), draft)))
                        .map(work::awaiting);
        return written.map(flows -> flows.get(0)).recover(failure -> Future.failedFuture(explain(failure, input)));
    }

    private static Throwable explain(Throwable failure, JobInput input) {
        if (failure instanceof JobRefused refused) {
            return refused.problem().under(input.path());
        }
        return SaveRules.isNameClash(failure) ? SaveRules.nameTaken(input, JobKind.FLOW) : failure;
    }

    private static AuditEntry auditLine(Work work, @Nullable Stored before, Stored after) {
        return AuditEntry.of(work.who().name(), before == null ? "create" : "update", after.flow())
                .withSettings(before == null ? null : settings(before), settings(after));
    }

    private static Map<String, Object> settings(Stored stored) {
        Job flow = stored.flow();
        Map<String, Object> settings = stored.version() == null
                ? flow.spec().toMap()
                : new FlowSpec(flow.spec(), stored.version().definition()).toMap();
        settings.put("name", flow.name());
        settings.put("groupId", flow.groupId());
        settings.put("enabled", flow.status() == Job.Status.ENABLED);
        return settings;
    }
}
