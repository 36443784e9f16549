package io.carillon.engine;

import io.carillon.store.FlowHost;
import io.carillon.store.JobStore;
import io.carillon.store.Ledger;

/** What the engine shares with the rest of a node. */
public record EngineParts(JobStore jobs, Ledger ledger, FlowHost flows) {}
