package io.carillon.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class HostsTest {
    private final Map<String, Future<Hosts.Lineage>> answers = new HashMap<>();
    private final Hosts hosts = new Hosts(
            Stream.of("a", "b")
                    .map(name -> new PgConnectOptions().setHost(name).setPort(5432))
                    .toList(),
            (vertx, server) -> answers.getOrDefault(server.getHost(), Future.failedFuture("Connection refused")));

    @Test
    void aFormerPrimaryThatComesBackIsNeverTaken(Vertx vertx) {
        takesWrites("a", "one", 1);
        takesWrites("b", "one", 2);
        assertThat(primary(vertx)).isEqualTo("b");

        answers.remove("b");
        assertThatThrownBy(() -> primary(vertx))
                .hasMessageContainingAll("a:5432: a former primary", "b:5432: Connection refused")
                .matches(Outage::explains);

        takesWrites("a", "one", 3);
        assertThat(primary(vertx)).isEqualTo("a");
    }

    @Test
    void theHostInUseIsKeptUntilItFallsSilent(Vertx vertx) {
        takesWrites("b", "one", 1);
        assertThat(primary(vertx)).isEqualTo("b");

        takesWrites("a", "one", 2);
        assertThat(primary(vertx)).isEqualTo("b");

        answers.put("b", Promise.<Hosts.Lineage>promise().future());
        assertThat(primary(vertx)).isEqualTo("a");
    }

    @Test
    void anotherServersTimelineIsNotCompared(Vertx vertx) {
        takesWrites("a", "one", 5);
        assertThat(primary(vertx)).isEqualTo("a");

        answers.remove("a");
        takesWrites("b", "another", 1);
        assertThat(primary(vertx)).isEqualTo("b");
    }

    private void takesWrites(String host, String system, long timeline) {
        answers.put(host, Future.succeededFuture(new Hosts.Lineage(system, timeline)));
    }

    private String primary(Vertx vertx) {
        return hosts.primary(vertx, Duration.ofMinutes(5)).await().getHost();
    }
}
