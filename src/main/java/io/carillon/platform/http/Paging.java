package io.carillon.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.protocol.Messages;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which page of a list. A cursor is the position of the last item seen, in a form that is safe in a URL. */
public record Paging(int limit, @Nullable String cursor) {
    public static final int MAX_LIMIT = 1000;
    public static final List<String> FIELDS = List.of("limit", "cursor");
    private static final int DEFAULT_LIMIT = 100;

    public static Paging read(Value query) {
        return new Paging(
                query.get("limit").or(DEFAULT_LIMIT, v -> v.integer(1, MAX_LIMIT)),
                query.get("cursor").orNull(v -> v.text(2000)));
    }

    /** The position that the cursor holds; null for the first page. */
    public <P> @Nullable P after(Function<String, P> parser) {
        if (cursor == null) {
            return null;
        }
        try {
            return parser.apply(
                    Messages.storable(new String(Base64.getUrlDecoder().decode(cursor), UTF_8)));
        } catch (RuntimeException e) {
            throw new InvalidInput("cursor", Phrase.of("http.badCursor"));
        }
    }

    public Paging atMost(int items) {
        return new Paging(Math.min(limit, items), cursor);
    }

    /** How many rows to read: one more than is shown tells whether there is a next page. */
    public long rows() {
        return limit + 1L;
    }

    public <T> Page<T> page(List<T> rows, Function<T, Object> position) {
        if (rows.size() <= limit) {
            return Page.whole(rows);
        }
        byte[] last = position.apply(rows.get(limit - 1)).toString().getBytes(UTF_8);
        return new Page<>(
                rows.subList(0, limit), Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    }
}
