package io.carillon.run;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.run.LiveRunStore;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.util.List;

/** Reads and stops runs and fires. */
public final class RunActions {
    private final Backend backend;

    public RunActions(Backend backend) {
        this.backend = backend;
    }

    public Future<Page<RunView>> list(Principal who, RunFilter filter, Paging paging) {
        return backend.within(who, filter.group(), (tx, scope) -> RunViewStore.list(tx, filter, scope, paging));
    }

    public Future<RunView> get(Principal who, long runId) {
        return backend.database().session(tx -> find(tx, who, Role.VIEWER, runId));
    }

    public Future<FireView> fire(Principal who, long fireId) {
        return backend.database().session(tx -> findFire(tx, who, Role.VIEWER, fireId));
    }

    /** Asks for a run to stop. It is cancelled if it has not started, and is otherwise stopping until its executor confirms. */
    public Future<RunView> kill(Work work, long runId, String why) {
        return find(work.tx(), work.who(), Role.OPERATOR, runId)
                .compose(run -> LiveRunStore.requestStop(work.tx(), List.of(runId), reason(work, why))
                        .compose(stopped ->
                                killed(work, !stopped.isEmpty(), "run", runId, run.jobName(), run.groupId())))
                .compose(audited -> find(work.tx(), work.who(), Role.OPERATOR, runId));
    }

    /** Asks for every live run of a fire to stop. */
    public Future<FireView> killFire(Work work, long fireId, String why) {
        return findFire(work.tx(), work.who(), Role.OPERATOR, fireId)
                .compose(fire -> stopAll(work, fire, reason(work, why))
                        .compose(stopped ->
                                killed(work, !fire.state().isFinal(), "fire", fireId, fire.jobName(), fire.groupId())))
                .compose(audited -> findFire(work.tx(), work.who(), Role.OPERATOR, fireId));
    }

    public static Future<RunView> find(Tx tx, Principal who, Role role, long runId) {
        return RunViewStore.find(tx, runId).map(found -> {
            RunView run = found.orElseThrow(() -> Refusal.notFound(Phrase.of("run.run", runId)));
            who.require(role, run.groupId(), Phrase.of("run.run", runId));
            return run;
        });
    }

    public static Future<FireView> findFire(Tx tx, Principal who, Role role, long fireId) {
        return RunViewStore.ofFire(tx, fireId).compose(runs -> {
            RunView any = runs.stream().findFirst().orElseThrow(() -> Refusal.notFound(Phrase.of("run.fire", fireId)));
            who.require(role, any.groupId(), Phrase.of("run.fire", fireId));
            return RunViewStore.find(tx, any.id())
                    .compose(whole -> RunViewStore.repeats(tx, any)
                            .map(repeats -> FireView.of(whole.orElse(any), runs, repeats)));
        });
    }

    /** Looks again until none is left, since a run that failed meanwhile has been followed by its retry. */
    static Future<Void> stopAll(Work work, FireView fire, Phrase reason) {
        return RunViewStore.unstopped(work.tx(), fire.jobId(), fire.id())
                .compose(ids -> ids.isEmpty()
                        ? Future.succeededFuture()
                        : LiveRunStore.requestStop(work.tx(), ids, reason)
                                .compose(stopped -> stopAll(work, fire, reason)));
    }

    private static Future<Void> killed(Work work, boolean live, String kind, long id, String jobName, int groupId) {
        if (!live) {
            throw Refusal.conflict(kind.equals("run") ? Phrase.of("run.runEnded", id) : Phrase.of("run.fireEnded", id));
        }
        return work.audit(new AuditEntry(work.who().name(), "kill", kind + "/" + id, jobName, groupId, null, null));
    }

    /** What a person gave as the reason, to follow another phrase. */
    static Phrase because(String why) {
        return why.isEmpty() ? Phrase.verbatim("") : Phrase.of("run.because", why);
    }

    private static Phrase reason(Work work, String why) {
        return Phrase.of("run.killedBy", work.who().name(), because(why));
    }
}
