package io.carillon.alert;

import io.carillon.input.Value;
import io.carillon.input.Words;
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

    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> news = alert.toMap();
        news.put("change", Words.of(change));
        news.put("fresh", fresh);
        news.put("log", log);
        return news;
    }
}
