package io.carillon.faults;

import io.carillon.input.Words;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The rows of the fault table. One that measures time has the machine to itself; the others may share it. */
enum Row {
    KILL("kill -9 of a node, 50 times", true, NodeKills::new),
    FREEZE("A node frozen for 20 s, also holding the row lock", true, NodeFreezes::new),
    ROLLING("Rolling restart of nodes, then executors", true, RollingRestart::new),
    DATABASE(
            "PostgreSQL killed for 30 s; dropped connections; lost commit replies",
            false,
            DatabaseFaults::new,
            Cluster.Feature.OWN_POSTGRES,
            Cluster.Feature.DATABASE_PROXIES),
    CUT_OFF(
            "An executor cut off for a minute; replies delayed or dropped",
            false,
            ExecutorCutOff::new,
            Cluster.Feature.EXECUTOR_PROXIES),
    OUTAGE("All nodes down for a minute", false, Outage::new),
    EXECUTOR("An executor killed, another restarted on its address", false, ExecutorDeaths::new),
    CLOCKS("Clocks 30 s off, and stepping", false, WrongClocks::new, Cluster.Feature.FAKE_CLOCKS),
    EDITS("Jobs edited, paused and resumed just before they are due", false, JobEdits::new),
    CORRUPT("A corrupt job row, and a zone that no longer exists", false, CorruptJobs::new),
    STOCK("Stock XXL-JOB executors under node kills", true, StockKills::new, Cluster.Feature.STOCK_EXECUTORS),
    FLOWS("Flows under node kills", false, FlowKills::new),
    NIGHT("Waits, fan-out and sub-flows under node kills", false, NightKills::new),
    TASKS("Tasks moved and cancelled under node kills", false, TaskKills::new),
    DEMOTION(
            "The old primary returns as a standby, and the address moves 4 s later", true, Demotion::new, replicated()),
    SYNCHRONOUS(
            "A synchronous standby cut off, commits shown without it, then promoted",
            true,
            SynchronousFailover::new,
            replicated()),
    ASYNCHRONOUS("A failover to an asynchronous standby that is behind", true, AsynchronousFailover::new, replicated()),
    RESTORE(
            "A dump restored with no step by hand",
            true,
            Restore::new,
            Cluster.Feature.OWN_POSTGRES,
            Cluster.Feature.CLIENT_PROGRAMS),
    PAUSE(
            "A 50 ms round trip, and a 5 s pause of the database",
            true,
            DistantPause::new,
            Cluster.Feature.DATABASE_PROXIES),
    NOISY("Another group's 1,000-shard job hangs and is triggered 190 times", true, NoisyGroup::new),
    SCHEMAS("Two installations in two schemas of one database", false, TwoSchemas::new),
    CLOCK_BACK(
            "The database's clock steps back an hour as a node dies, then 60 s",
            true,
            ClockBack::new,
            Cluster.Feature.OWN_POSTGRES,
            Cluster.Feature.DATABASE_CLOCK),
    CLOCK_AHEAD(
            "The database's clock is a day ahead for 8 s",
            true,
            ClockAhead::new,
            Cluster.Feature.OWN_POSTGRES,
            Cluster.Feature.DATABASE_CLOCK),
    STARVED(
            "Connections exhausted, then inserts refused as on a full disk",
            false,
            Starvation::new,
            Cluster.Feature.OWN_POSTGRES),
    MANAGED(
            "PgBouncer, repeatable read by default, and all tables published",
            false,
            ManagedDatabase::new,
            Cluster.Feature.OWN_POSTGRES,
            Cluster.Feature.PGBOUNCER),
    OVERLOAD("Three times the sustainable load for 30 s", true, Overload::new, Cluster.Feature.HEAVY_LOAD);

    final String title;
    final boolean alone;
    private final Supplier<Scenario> scenario;
    private final Set<Cluster.Feature> features;

    Row(String title, boolean alone, Supplier<Scenario> scenario, Cluster.Feature... features) {
        this.title = title;
        this.alone = alone;
        this.scenario = scenario;
        this.features = Set.of(features);
    }

    /** Why this machine cannot run the row, if it cannot. */
    Optional<String> obstacle() {
        boolean fakesClocks =
                features.contains(Cluster.Feature.FAKE_CLOCKS) || features.contains(Cluster.Feature.DATABASE_CLOCK);
        if (fakesClocks && FakeClocks.library().isEmpty()) {
            return missing("libfaketime");
        }
        if (features.contains(Cluster.Feature.CLIENT_PROGRAMS) && !OwnPostgres.hasClientPrograms()) {
            return missing("postgresql");
        }
        return features.contains(Cluster.Feature.PGBOUNCER) && !PgBouncer.isInstalled()
                ? missing("pgbouncer")
                : Optional.empty();
    }

    Path folder(long seed) {
        return Path.of("target", "faults", "seed-" + seed, Words.of(this));
    }

    Verdict run(Size size, long seed) {
        return Trial.run(scenario.get(), features, size, seed * 1_000_003 + name().hashCode(), folder(seed));
    }

    private static Optional<String> missing(String debianPackage) {
        return Optional.of("%s is not installed (apt-get install %1$s)".formatted(debianPackage));
    }

    private static Cluster.Feature[] replicated() {
        return new Cluster.Feature[] {
            Cluster.Feature.OWN_POSTGRES, Cluster.Feature.CLIENT_PROGRAMS, Cluster.Feature.DATABASE_PROXIES
        };
    }
}
