package io.carillon.job;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.carillon.run.trigger.Triggers;
import io.vertx.core.Future;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The history of a job's script. */
public final class Scripts {
    private final Backend backend;
    private final JobQueries queries;
    private final JobSaver saver;

    public Scripts(Backend backend, JobQueries queries, JobSaver saver) {
        this.backend = backend;
        this.queries = queries;
        this.saver = saver;
    }

    /** Newest first, without their sources. */
    public Future<List<ScriptVersion>> list(Principal who, long jobId) {
        return backend.database()
                .session(tx -> queries.find(tx, who, JobKind.JOB, jobId).compose(job -> ScriptStore.list(tx, jobId)));
    }

    public Future<ScriptVersion> get(Principal who, long jobId, long version) {
        return backend.database().session(tx -> find(tx, who, jobId, version));
    }

    /** Saves an earlier script as the newest version, with a note in the caller's language. */
    public Future<Job> restore(Work work, long jobId, long version, Locale language) {
        return find(work.tx(), work.who(), jobId, version)
                .compose(old -> replace(
                        work,
                        jobId,
                        new Action.Script(old.language(), Objects.requireNonNull(old.source())),
                        Phrase.of("script.restored", old.number()).in(language)));
    }

    /** Gives a job this script, and leaves its other settings alone. */
    public Future<Job> replace(Work work, long jobId, Action.Script script, String note) {
        return backend.writer().lock(work.tx(), List.of(jobId)).compose(found -> {
            Job job = JobRights.require(work.who(), Role.EDITOR, JobKind.JOB, jobId, found.get(jobId));
            JobRights.requireToWrite(work.who(), script);
            Triggers.requireReadable(job);
            JobSpec spec = JobSpec.read(Value.of(job.spec().toMap()), ZoneOffset.UTC, script);
            JobInput input = new JobInput("", "", job.name(), null, spec, List.of(), null, note);
            JobDraft draft = new JobDraft(jobId, job.groupId(), job.name(), job.status(), spec, job.children());
            return saver.store(work, List.of(new JobDrafts.Planned(input, job, draft)))
                    .map(saved -> saved.get(0));
        });
    }

    private Future<ScriptVersion> find(Tx tx, Principal who, long jobId, long version) {
        return queries.find(tx, who, JobKind.JOB, jobId)
                .compose(job -> ScriptStore.find(tx, jobId, version))
                .map(found ->
                        found.orElseThrow(() -> Refusal.notFound(Phrase.of("job.scriptVersion", version, jobId))));
    }
}
