package io.carillon.platform.db;

import io.carillon.platform.bus.Overloaded;
import io.vertx.core.VertxException;
import io.vertx.core.eventbus.ReplyException;
import io.vertx.core.http.ConnectionPoolTooBusyException;
import io.vertx.pgclient.PgException;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Tells the failures that pass by themselves from faults in the program. */
public final class Outage {
    /** Connection, resources, operator intervention, a read-only standby, repeated deadlocks, a missing partition, a lock's timeout. */
    private static final Pattern PASSING_STATES = Pattern.compile("08...|53...|57...|25006|25P03|40...|23514|55P03");

    private Outage() {}

    /** Whether the database is away or the node too busy, so that the same request may succeed later. */
    public static boolean explains(Throwable failure) {
        if (failure instanceof PgException refusal) {
            // Whatever its state, a fatal error refuses or ends the session, and says nothing of the request.
            return "FATAL".equals(refusal.getSeverity())
                    || PASSING_STATES.matcher(refusal.getSqlState()).matches();
        }
        // The SQL client reports a closed connection and a pool's timeout as plain VertxExceptions.
        return failure instanceof Overloaded
                || failure instanceof IOException
                || failure instanceof ConnectionPoolTooBusyException
                || failure instanceof ReplyException
                || failure instanceof VertxException
                || failure instanceof TimeoutException;
    }
}
