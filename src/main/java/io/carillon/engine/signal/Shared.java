package io.carillon.engine.signal;

import io.carillon.bus.Bus;
import io.carillon.store.Database;
import io.carillon.store.FlowHost;
import io.carillon.store.JobStore;
import io.carillon.store.Ledger;
import java.time.InstantSource;

/** The thread-safe parts that every verticle of the engine is given. {@code clock} is the database's. */
public record Shared(Bus bus, Database database, InstantSource clock, JobStore jobs, Ledger ledger, FlowHost flows) {}
