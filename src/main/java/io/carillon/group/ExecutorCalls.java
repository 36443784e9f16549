package io.carillon.group;

import io.carillon.core.Backend;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Heartbeat;
import io.carillon.core.cluster.Results;
import io.carillon.core.group.ExecutorId;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Report;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What executors ask of a node. A token speaks only for the groups that have it. */
public final class ExecutorCalls {
    /**
     * Who is calling.
     *
     * @param token empty if none was sent
     * @param rpc the token came in the header of XXL-JOB 2.1.2
     */
    public record Caller(String token, boolean rpc, String ip) {
        @Override
        public String toString() {
            return ip;
        }
    }

    private final Backend backend;
    private final GroupTokens tokens;
    private final RefusalLog refusals;

    public ExecutorCalls(Backend backend, GroupTokens tokens) {
        this.backend = backend;
        this.tokens = tokens;
        this.refusals = new RefusalLog(backend.database(), backend.clock());
    }

    /** Stores a registration or its removal. The reply may warn the executor's operator, and name runs to cancel. */
    public Future<Reply> register(Caller caller, Registration said, boolean removal) {
        return Future.succeededFuture(said)
                .map(unchecked -> checked(caller, said))
                .compose(checked -> tokens.check(said.group(), caller.token())
                        .map(groups -> new Heartbeat(groups.get(0), caller.token(), checked, removal)))
                .recover(failure -> {
                    Phrase invalid = failure instanceof InvalidInput input ? input.phrase() : null;
                    Phrase reason = failure instanceof Refusal refusal ? refusal.phrase() : invalid;
                    Future<Void> noted = removal || reason == null
                            ? Future.succeededFuture()
                            : refusals.note(said, caller.ip(), reason);
                    return noted.compose(done -> Future.failedFuture(failure));
                })
                .compose(beat -> backend.bus()
                        .ask(EngineAddresses.HEARTBEAT, beat)
                        .compose(warning -> replaced(beat).map(runs -> Reply.registered(warning.orElse(null), runs))));
    }

    private Future<List<Long>> replaced(Heartbeat beat) {
        List<Long> held = beat.registration().details().holding();
        return held.isEmpty()
                ? Future.succeededFuture(List.of())
                : backend.database().session(tx -> ReplacedRunStore.among(tx, beat.groupId(), held));
    }

    /** The groups for which the caller may report: the named one, or else all that have its token. */
    Future<List<Integer>> groupsOf(Caller caller, @Nullable String group) {
        return tokens.check(group, caller.token());
    }

    /** Completes once the report is stored. Each result counts only in its run's own group. */
    public Future<Void> report(List<Integer> groups, Report report) {
        return Future.all(groups.stream()
                        .map(group -> backend.bus().ask(EngineAddresses.RESULTS, new Results(group, report)))
                        .toList())
                .mapEmpty();
    }

    public Future<List<RefusedRegistration>> refused(Principal who) {
        who.require(Permission.ADMINISTRATOR);
        return backend.database().session(RefusedStore::list);
    }

    private static Registration checked(Caller caller, Registration said) {
        if (caller.rpc() || said.address().matches("[\\w.-]+:\\d+")) {
            throw new InvalidInput("", Phrase.of("group.tooOld"));
        }
        String address = new Value("registryValue", said.address()).parsed(ExecutorId::address);
        String instance = new Value("instance", said.instance()).orNull(v -> v.line(100));
        return new Registration(
                said.group(),
                address,
                instance,
                said.features(),
                said.handlers(),
                said.scripts(),
                said.draining(),
                said.clean(),
                said.details());
    }
}
