package io.carillon.service.flow;

import io.carillon.flow.FlowControls;
import io.carillon.flow.FlowRunDrafts;
import io.carillon.service.Backend;
import io.carillon.service.Guards;
import io.carillon.service.Services;
import io.carillon.service.calendar.Calendars;
import io.carillon.store.FlowRunStore;
import io.carillon.store.FlowRunViews;
import io.carillon.store.FlowVersions;

/** The use cases of flows and calendars. Flows are paused, resumed and deleted as jobs are, with the kind {@code FLOW}. */
public record FlowServices(
        FlowSaver saver,
        FlowQueries queries,
        FlowRunQueries runs,
        FlowRunActions actions,
        Backfills backfills,
        Calendars calendars) {
    /** Also adds the guard that stands up for the jobs of flows. */
    public static FlowServices of(Services services, Guards guards, FlowVersions versions, FlowControls controls) {
        Backend backend = services.backend();

        FlowRunViews views = new FlowRunViews(new FlowRunStore(versions));
        FlowRunQueries runs = new FlowRunQueries(backend, views, new FlowRunDrafts(backend.jobs(), versions));
        FlowRunActions actions = new FlowRunActions(backend, services.triggers(), versions, runs, controls);
        guards.add(new FlowGuard(versions, actions));
        return new FlowServices(
                new FlowSaver(backend, guards, versions),
                new FlowQueries(backend, services.jobQueries(), versions, views),
                runs,
                actions,
                new Backfills(backend, actions),
                new Calendars(backend));
    }
}
