package io.carillon.group;

import io.carillon.input.Phrase;
import io.carillon.platform.db.Database;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Registration;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps refused registrations for administrators. Anyone can cause one, so most repeats are not written. */
final class RefusalLog {
    private static final Logger LOG = LoggerFactory.getLogger(RefusalLog.class);
    private static final Duration WINDOW = Duration.ofSeconds(10);
    private static final int WRITES_PER_WINDOW = 50;
    private static final int LENGTH = 200;

    private final Database database;
    private final InstantSource clock;
    private final Set<List<String>> written = new HashSet<>();
    private Instant windowEnd = Instant.MIN;

    RefusalLog(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Never fails: the executor is to hear why it was refused, not that this could not be noted. */
    Future<Void> note(Registration said, String caller, Phrase reason) {
        Instant now = clock.instant();
        RefusedRegistration refused = new RefusedRegistration(
                Messages.cut(said.group(), LENGTH),
                Messages.cut(said.address(), LENGTH),
                Messages.cut(caller, LENGTH),
                reason,
                now,
                now);
        if (!admit(refused)) {
            return Future.succeededFuture();
        }
        return database.session(tx -> RefusedStore.note(tx, refused))
                .onFailure(failure -> LOG.debug("A refused registration was not noted", failure))
                .otherwiseEmpty();
    }

    private synchronized boolean admit(RefusedRegistration refused) {
        if (refused.lastAt().isAfter(windowEnd)) {
            windowEnd = refused.lastAt().plus(WINDOW);
            written.clear();
        }
        return written.size() < WRITES_PER_WINDOW
                && written.add(List.of(
                        refused.group(), refused.address(), refused.reason().toString()));
    }
}
