package io.carillon.flow;

import io.carillon.calendar.Calendars;
import io.carillon.flow.backfill.Backfills;
import io.carillon.flow.definition.FlowSaver;
import io.carillon.flow.event.FlowEvents;

/** The use cases of flows and calendars. Flows are paused, resumed and deleted as jobs are, with the kind {@code FLOW}. */
public record FlowServices(
        FlowSaver saver,
        FlowQueries queries,
        FlowRunQueries runs,
        FlowTriggers triggers,
        FlowEvents events,
        FlowRunActions actions,
        Backfills backfills,
        Calendars calendars) {}
