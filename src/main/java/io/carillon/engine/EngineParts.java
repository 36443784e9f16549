package io.carillon.engine;

import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.FlowHost;
import io.carillon.core.job.JobStore;

/** What the engine shares with the rest of a node. */
public record EngineParts(JobStore jobs, FireLedger ledger, FlowHost flows) {}
