package io.carillon.alert.channel;

import io.carillon.alert.Alert;
import io.carillon.alert.AlertNews;
import io.carillon.alert.Trouble;
import io.carillon.core.job.AlertRules;
import io.carillon.core.run.RunState;
import java.util.List;

/** News in one line. */
public final class Headlines {
    private Headlines() {}

    /** Of a message with this first piece of news, and {@code total} in all. */
    public static String of(List<AlertNews> news, long total) {
        if (news.isEmpty()) {
            return "Test message";
        }
        return of(news.get(0)) + (total > 1 ? ", and " + more(total - 1) : "");
    }

    static String more(long alerts) {
        return alerts + (alerts == 1 ? " more alert" : " more alerts");
    }

    static String of(AlertNews news) {
        Alert alert = news.alert();
        String subject = alert.job() == null
                ? "Group " + alert.group()
                : (alert.flow() ? "Flow " : "Job ") + alert.group() + "/" + alert.job();
        String times = news.fresh() == 1 ? " time)" : " times)";
        String ended = alert.isResolved() && alert.trouble().kind().recovers() ? " and has recovered" : "";
        return switch (news.change()) {
            case OPENED ->
                subject + what(alert.trouble()) + (news.fresh() > 1 ? " (" + news.fresh() + times : "") + ended;
            case REPEATED -> subject + what(alert.trouble()) + " again (" + news.fresh() + " more" + times + ended;
            case RECOVERED ->
                subject
                        + (alert.trouble().kind() == AlertRules.Event.NO_EXECUTOR
                                ? " has an executor again"
                                : " has recovered");
        };
    }

    private static String what(Trouble trouble) {
        return switch (trouble.kind()) {
            case FAILURE -> failure(trouble);
            case MISFIRE -> " misfired";
            case TOO_LONG -> " is running too long";
            case DEADLINE -> " missed its deadline";
            case NO_EXECUTOR -> " has no executor";
            case APPROVAL -> " waits for approval";
            case RECOVERY -> throw new IllegalArgumentException("A recovery is no trouble");
        };
    }

    private static String failure(Trouble trouble) {
        if (trouble.runState() == RunState.TIMED_OUT) {
            return " timed out";
        }
        return trouble.runState() == RunState.LOST ? " was lost" : " failed";
    }
}
