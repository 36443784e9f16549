package io.carillon.platform.db;

import io.vertx.sqlclient.SqlConnection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One piece of work's connection, and when it last got on. That tells slow work from work that is stuck. */
final class ConnectionUse {
    private @Nullable SqlConnection connection;
    private volatile long activeAt = System.nanoTime();

    ConnectionUse open(SqlConnection given) {
        connection = given;
        activeAt = System.nanoTime();
        return this;
    }

    /** For one statement. */
    SqlConnection next() {
        activeAt = System.nanoTime();
        return Objects.requireNonNull(connection);
    }

    boolean isIdleSince(long nanoTime) {
        return activeAt - nanoTime < 0;
    }
}
