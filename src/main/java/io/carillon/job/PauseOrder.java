package io.carillon.job;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a person says of a pause: why, and until when. */
public record PauseOrder(String reason, @Nullable Instant until) {
    public static final PauseOrder BARE = new PauseOrder("", null);
    static final Shape SHAPE = new Shape("PauseOrder");
    private static final Field<String> REASON =
            SHAPE.optional("reason", FieldType.text(500), "", "Why it is paused; its viewers see this");
    private static final Field<Instant> UNTIL =
            SHAPE.optional("until", FieldType.INSTANT, "When the pause ends by itself");

    static PauseOrder read(Value body, Instant now) {
        Instant until = UNTIL.orNull(body);
        if (until != null && !until.isAfter(now)) {
            throw UNTIL.in(body).expected(Phrase.of("fire.futureInstant"));
        }
        return new PauseOrder(REASON.from(body), until);
    }

    /** For the audit trail; null if nothing was said. */
    @Nullable
    Map<String, String> said() {
        Map<String, String> said = new TreeMap<>(Map.of("reason", reason, "until", Objects.toString(until, "")));
        said.values().removeIf(String::isEmpty);
        return said.isEmpty() ? null : said;
    }
}
