package io.carillon.alert.channel;

import io.carillon.alert.Alert;
import io.carillon.alert.AlertNews;
import io.carillon.core.job.AlertRules;
import io.carillon.core.run.RunState;
import io.carillon.core.trouble.Trouble;
import io.carillon.input.Phrase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** News in one line. */
public final class Headlines {
    private Headlines() {}

    /** Of a message that has the first of {@code total} pieces of news. */
    public static Phrase of(List<AlertNews> gathered, long total) {
        if (gathered.isEmpty()) {
            return Phrase.of("alert.testTitle");
        }
        List<AlertNews> news = AlertNews.latest(gathered);
        long others = news.size() - 1 + total - gathered.size();
        return others > 0 ? Phrase.of("alert.andMore", of(news.get(0)), more(others)) : of(news.get(0));
    }

    static Phrase more(long alerts) {
        return alerts == 1 ? Phrase.of("alert.oneMore") : Phrase.of("alert.manyMore", alerts);
    }

    static Phrase of(AlertNews news) {
        Alert alert = news.alert();
        if (news.change() == AlertNews.Change.RECOVERED) {
            return alert.trouble().kind() == AlertRules.Event.NO_EXECUTOR
                    ? Phrase.of("alert.hasExecutorAgain", subject(alert))
                    : Phrase.of("alert.recovered", subject(alert));
        }
        Phrase trouble = counted(what(subject(alert), alert.trouble()), news);
        return alert.isResolved() && alert.trouble().kind().recovers()
                ? Phrase.of("alert.andRecovered", trouble)
                : trouble;
    }

    private static Phrase counted(Phrase what, AlertNews news) {
        if (news.change() == AlertNews.Change.OPENED) {
            return news.fresh() > 1 ? Phrase.of("alert.times", what, news.fresh()) : what;
        }
        return news.fresh() == 1 ? Phrase.of("alert.onceMore", what) : Phrase.of("alert.moreTimes", what, news.fresh());
    }

    private static Phrase subject(Alert alert) {
        if (alert.trouble().kind().isOfInstallation()) {
            return Phrase.of("alert.scheduler");
        }
        if (alert.job() == null) {
            return Phrase.of("alert.group", alert.group());
        }
        return alert.flow()
                ? Phrase.of("alert.flow", alert.group(), alert.job())
                : Phrase.of("alert.job", alert.group(), alert.job());
    }

    private static Phrase what(Phrase subject, Trouble trouble) {
        return switch (trouble.kind()) {
            case FAILURE -> failure(subject, trouble.runState());
            case MISFIRE -> Phrase.of("alert.misfired", subject);
            case TOO_LONG -> Phrase.of("alert.tooLong", subject);
            case DEADLINE -> Phrase.of("alert.missedDeadline", subject);
            case NO_EXECUTOR -> Phrase.of("alert.noExecutor", subject);
            case APPROVAL -> Phrase.of("alert.awaitsApproval", subject);
            case AT_RISK -> Phrase.of("alert.atRisk", subject);
            case CALENDAR -> Phrase.of("alert.calendarEnds", subject);
            case CLOCK -> Phrase.of("alert.clockJumped", subject);
            case RESTORE -> Phrase.of("alert.restored", subject);
            case RECOVERY -> throw new IllegalArgumentException("A recovery is no trouble");
        };
    }

    private static Phrase failure(Phrase subject, @Nullable RunState state) {
        if (state == RunState.TIMED_OUT) {
            return Phrase.of("alert.timedOut", subject);
        }
        return state == RunState.LOST ? Phrase.of("alert.lost", subject) : Phrase.of("alert.failed", subject);
    }
}
