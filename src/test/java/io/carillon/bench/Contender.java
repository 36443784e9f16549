package io.carillon.bench;

import io.carillon.server.database.DatabaseUrl;
import io.carillon.testing.CarillonProcess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A running scheduler with its database and its executors' process. */
abstract class Contender implements AutoCloseable {
    final Options options;
    final Postgres postgres;
    final DatabaseUrl database;
    final Sql sql;
    final ExecutorProcess executors;

    /** Whether it has carried a load, so that a short warm-up will do. */
    boolean warm;

    Contender(Options options, Postgres postgres) {
        this.options = options;
        this.postgres = postgres;
        database = postgres.create();
        sql = new Sql(database);
        executors = new ExecutorProcess(options);
    }

    abstract String name();

    /** The scheduler's processes. */
    abstract List<CarillonProcess> nodes();

    /** Adds jobs that fire every second, until this many runs a second are due. */
    abstract void raiseTo(int rate);

    /** Makes jobs that are all due at one instant, soon, and gives that instant. */
    abstract long scheduleBurst(int jobs);

    /** Ends the load. False if the backlog is so long that starting afresh is quicker. */
    abstract boolean clear();

    /** How many of the window's fires have a result in history. Empty for a system that keeps none. */
    abstract OptionalLong stored(Window window);

    /** What the system's own records say became of the window's fires, to explain a rate that was not held. */
    List<String> explain(Window window) {
        return List.of();
    }

    Count count() {
        if (!nodes().stream().allMatch(CarillonProcess::isAlive)) {
            throw new IllegalStateException("A node exited under load");
        }
        return executors.count();
    }

    /** The JVMs to profile, by name. */
    Map<String, ProcessHandle> jvms() {
        Map<String, ProcessHandle> jvms = new LinkedHashMap<>();
        nodes().forEach(node -> jvms.put(jvms.isEmpty() ? "node" : "node" + (jvms.size() + 1), node.handle()));
        jvms.put("executor", executors.handle());
        return jvms;
    }

    Map<String, Long> cpuMicros() {
        Map<String, Long> used = new LinkedHashMap<>();
        jvms().forEach((name, jvm) -> used.put(name, Proc.cpuMicros(jvm)));
        postgres.postmaster().ifPresent(server -> used.put("PostgreSQL", Proc.cpuMicros(server)));
        return used;
    }

    /** The microseconds per fire that each process has used since the earlier reading. */
    String cpuPerFire(Map<String, Long> before, long fires) {
        if (fires == 0) {
            return "";
        }
        return cpuMicros().entrySet().stream()
                .map(now -> Text.of("%s %,d", now.getKey(), (now.getValue() - before.get(now.getKey())) / fires))
                .collect(Collectors.joining(", "));
    }

    @Override
    public void close() {
        Stream.concat(nodes().stream().map(CarillonProcess::output), Stream.of(executors.output()))
                .flatMap(String::lines)
                .filter(Pattern.compile("WARN|ERROR|OutOfMemory").asPredicate())
                .limit(10)
                .forEach(line -> Text.progress("%s logged: %s", name(), line));
        executors.close();
        for (CarillonProcess node : nodes()) {
            node.kill();
            node.close();
        }
        sql.close();
        postgres.drop(database.database());
    }
}
