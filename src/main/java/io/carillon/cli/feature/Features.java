package io.carillon.cli.feature;

import java.util.ArrayList;
import java.util.List;

/** The features of a node, in the order in which they are installed. */
public final class Features {
    private Features() {}

    public static List<Feature> all() {
        List<Feature> features = new ArrayList<>();
        features.add(new CoreFeature());
        FlowFeature flows = new FlowFeature();
        features.add(flows);
        features.add(new JobFileFeature(flows));
        features.add(new MetricsFeature());
        features.add(new AdminTokenFeature());
        features.add(new AccessFeature());
        features.add(new AlertFeature(flows));
        features.add(new XxlJobFeature());
        features.add(new ConsoleFeature());
        return features;
    }
}
