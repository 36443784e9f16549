package io.carillon.core.cluster;

import io.carillon.protocol.Report;

/** An executor's report, whose token has been checked. It counts only for runs of the given group. */
public record Results(int groupId, Report report) {
    public int size() {
        return report.results().size()
                + report.updates().size()
                + report.returned().size();
    }
}
