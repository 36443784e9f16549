package io.carillon.alert.channel;

import io.carillon.alert.Alert;
import io.carillon.alert.AlertNews;
import io.carillon.core.trouble.Trouble;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Pages of the console, whose URL has no slash at its end. */
public record Links(String console) {
    String home() {
        return console + "/";
    }

    /** The run that went wrong; once all is well, or if there is no run, the job or group. */
    String of(AlertNews news) {
        Alert alert = news.alert();
        Trouble trouble = alert.trouble();
        if (trouble.kind().isOfInstallation()) {
            return home();
        }
        if (alert.job() == null) {
            return page(
                    "groups",
                    URLEncoder.encode(alert.group(), StandardCharsets.UTF_8).replace("+", "%20"));
        }
        String owners = alert.flow() ? "flows" : "jobs";
        if (news.change() == AlertNews.Change.RECOVERED) {
            return page(owners, trouble.jobId());
        }
        if (trouble.flowRunId() != null) {
            return page("flow-runs", trouble.flowRunId());
        }
        return trouble.runId() == null ? page(owners, trouble.jobId()) : page("runs", trouble.runId());
    }

    private String page(String list, Object id) {
        return console + "/#/" + list + "/" + id;
    }
}
