package io.carillon.cli.feature;

import io.carillon.alert.AlertPace;
import java.util.List;

/** The features of a node, in the order in which they are installed. */
public final class Features {
    private Features() {}

    public static List<Feature> all(AlertPace alertPace) {
        FlowFeature flows = new FlowFeature();
        return List.of(
                new CoreFeature(),
                flows,
                new JobFileFeature(flows),
                new MetricsFeature(),
                new AdminTokenFeature(),
                new AccessFeature(),
                new AlertFeature(flows, alertPace),
                new XxlJobFeature(),
                new ConsoleFeature());
    }
}
