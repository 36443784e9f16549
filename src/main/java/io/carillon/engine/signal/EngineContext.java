package io.carillon.engine.signal;

import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.FlowHost;
import io.carillon.core.job.JobStore;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import java.time.InstantSource;

/** The thread-safe parts that every verticle of the engine is given. {@code clock} is the database's. */
public record EngineContext(
        Bus bus, Database database, InstantSource clock, JobStore jobs, FireLedger ledger, FlowHost flows) {}
