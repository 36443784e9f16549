package io.carillon.access.login;

import io.carillon.access.Identities;
import io.carillon.access.Identity;
import io.carillon.access.user.Users;
import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.util.Map;

/** Users see and end their own sessions, and administrators everybody's. */
public final class Sessions {
    private final Backend backend;
    private final Identities identities;

    public Sessions(Backend backend, Identities identities) {
        this.backend = backend;
        this.identities = identities;
    }

    public Future<Page<Session>> list(Identity caller, Paging paging) {
        Long userId = caller.manages();
        return backend.database().session(tx -> SessionStore.list(tx, userId, paging));
    }

    /** Ends the caller's own session. A token has none, and stays valid. */
    public Future<Void> logOut(Identity caller) {
        Session session = caller.session();
        return session == null
                ? Future.succeededFuture()
                : backend.change(caller.who(), work -> end(work, session, "logout"));
    }

    public Future<Void> revoke(Identity caller, long id) {
        Long userId = caller.manages();
        return backend.change(
                caller.who(),
                work -> SessionStore.find(work.tx(), id)
                        .map(found -> found.filter(session -> userId == null || userId == session.userId())
                                .orElseThrow(() -> Refusal.notFound(Phrase.of("access.session", id))))
                        .compose(session -> end(work, session, "end_session")));
    }

    private Future<Void> end(Work work, Session session, String action) {
        work.tx().afterCommit(identities::forget);
        AuditEntry entry = Users.entry(work.who().name(), action, session.userId(), session.user())
                .with(Map.of("address", session.visitor().address(), "scope", Words.of(session.scope())), null);
        return SessionStore.end(work.tx(), session.id()).compose(ended -> work.audit(entry));
    }
}
