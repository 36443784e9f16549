package io.carillon.alert;

import io.carillon.core.run.Reasons;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What people are told of an alert at one time.
 *
 * @param fresh the occurrences since they were last told
 * @param log the last lines of the run's log, or empty
 */
public record AlertNews(Alert alert, Change change, long fresh, String log) {
    public enum Change {
        OPENED,
        REPEATED,
        RECOVERED
    }

    public static AlertNews read(Value news) {
        return new AlertNews(
                Alert.read(news),
                news.get("change").choice(Change.class),
                news.get("fresh").number(0, Long.MAX_VALUE),
                news.get("log").text(Integer.MAX_VALUE));
    }

    public Map<String, @Nullable Object> toMap(Locale language) {
        Map<String, @Nullable Object> news = alert.toMap(language);
        news.put("change", Words.of(change));
        news.put("fresh", fresh);
        news.put("log", log);
        return news;
    }

    Map<String, @Nullable Object> stored() {
        Map<String, @Nullable Object> news = toMap(Locale.ENGLISH);
        news.put("reasonCode", Reasons.stored(alert.trouble().reason()));
        return news;
    }

    /** One piece for each alert, as it stands after all its news, and the open alerts first. */
    public static List<AlertNews> latest(List<AlertNews> gathered) {
        Map<Long, AlertNews> byAlert = new LinkedHashMap<>();
        gathered.forEach(news -> byAlert.merge(news.alert.id(), news, AlertNews::followedBy));
        return byAlert.values().stream()
                .sorted(Comparator.comparing(news -> news.alert.isResolved()))
                .toList();
    }

    private AlertNews followedBy(AlertNews later) {
        return new AlertNews(
                later.alert,
                change == Change.RECOVERED ? later.change : change,
                fresh + later.fresh,
                later.log.isEmpty() ? log : later.log);
    }
}
