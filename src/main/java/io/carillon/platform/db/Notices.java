package io.carillon.platform.db;

import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries the {@link Topic}s of committed transactions to the event bus: directly here, by NOTIFY to other nodes. */
public final class Notices {
    /** As SQL. Channels belong to the database, where another schema may hold another installation. */
    static final String CHANNEL = "'carillon_' || md5(current_schema())";

    private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(3);

    /** Keeps a payload under PostgreSQL's 8,000 bytes. It is even, since some topics carry pairs. */
    private static final int IDS_PER_PAYLOAD = 380;

    private static final Logger LOG = LoggerFactory.getLogger(Notices.class);

    private final Bus bus;
    private final String nodeId = UUID.randomUUID().toString();
    private volatile LongPredicate owned = id -> false;

    public Notices(Bus bus) {
        this.bus = bus;
    }

    /** New at every start of the process. */
    public String nodeId() {
        return nodeId;
    }

    /** Notices for the owner of the ids that pass this test need not leave the node. */
    public void own(LongPredicate ids) {
        owned = ids;
    }

    /** Hears other nodes until the connection is closed, or breaks. */
    public Future<PgConnection> listen(Vertx vertx, Connector connector) {
        return connector
                .with("application_name", Database.sessionName(nodeId))
                .open(vertx, CONNECT_PATIENCE)
                .compose(connection -> connection
                        .notificationHandler(notice -> receive(notice.getPayload()))
                        .query("do $$ begin execute 'listen ' || " + CHANNEL + "; end $$")
                        .execute()
                        .onFailure(failure -> connection.close())
                        .map(connection))
                .onFailure(failure -> LOG.debug("Not listening for notices", failure));
    }

    boolean owns(long jobId) {
        return owned.test(jobId);
    }

    void deliver(Topic topic, List<Long> ids) {
        bus.publish(topic.address(), ids);
    }

    List<String> encode(Map<Topic, List<Long>> notes) {
        List<String> payloads = new ArrayList<>();
        notes.forEach((topic, ids) -> {
            for (int from = 0; from == 0 || from < ids.size(); from += IDS_PER_PAYLOAD) {
                StringBuilder payload = new StringBuilder(nodeId).append(' ').append(topic);
                ids.subList(from, Math.min(ids.size(), from + IDS_PER_PAYLOAD))
                        .forEach(id -> payload.append(' ').append(id));
                payloads.add(payload.toString());
            }
        });
        return payloads;
    }

    private void receive(String payload) {
        if (!payload.startsWith(nodeId)) {
            String[] words = payload.split(" ", -1);
            deliver(
                    Topic.valueOf(words[1]),
                    Arrays.stream(words).skip(2).map(Long::valueOf).toList());
        }
    }
}
