package io.carillon.bench;

import java.util.List;

/** Hands workloads a system to run on. One runs at a time, and a warm one is used again if it is of the kind asked for. */
final class Bench implements AutoCloseable {
    final Options options;
    final Postgres postgres;

    private volatile Contender current;
    private boolean reusable;

    Bench(Options options, Postgres postgres) {
        this.options = options;
        this.postgres = postgres;
    }

    /** The named system with no load on it. */
    Contender idle(String system) {
        if (current != null && reusable && current.name().equals(system) && current.clear()) {
            return current;
        }
        if (system.equals(Stage.NAME)) {
            fresh(1).startNodes();
        } else {
            close();
            Peer peer = system.equals(QuartzPeer.NAME)
                    ? new QuartzPeer(options, postgres)
                    : new DbSchedulerPeer(options, postgres);
            current = peer;
            peer.start();
        }
        reusable = true;
        return current;
    }

    Stage carillon() {
        return (Stage) idle(Stage.NAME);
    }

    /** Carillon on an empty database, for one workload alone. The caller starts its nodes. */
    Stage fresh(int nodes, String... jvmFlags) {
        close();
        Stage stage = new Stage(options, postgres, nodes, List.of(jvmFlags));
        current = stage;
        reusable = false;
        return stage;
    }

    /** Brings the system to a rate and measures it for the usual seconds, unless the flags say otherwise. */
    Result hold(Contender system, String label, int rate, int usualSeconds) {
        system.raiseTo(rate);
        return Trial.steady(
                system, label + "-" + rate, rate, options.warmup(system.warm), options.seconds(usualSeconds));
    }

    /** Stops the current system. The bench stays usable. */
    @Override
    public synchronized void close() {
        Contender last = current;
        current = null;
        if (last != null) {
            last.close();
        }
    }
}
