package io.carillon.flow;

import io.carillon.calendar.Calendars;
import io.carillon.flow.backfill.Backfills;
import io.carillon.flow.definition.FlowSaver;

/** The use cases of flows and calendars. Flows are paused, resumed and deleted as jobs are, with the kind {@code FLOW}. */
public record FlowServices(
        FlowSaver saver,
        FlowQueries queries,
        FlowRunQueries runs,
        FlowRunActions actions,
        Backfills backfills,
        Calendars calendars) {}
