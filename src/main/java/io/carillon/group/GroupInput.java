package io.carillon.group;

import io.carillon.core.group.ExecutorId;
import io.carillon.core.group.GroupSettings;
import io.carillon.core.job.AlertRules;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.net.AddressGuard;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A group as its author wrote it. Without a token, a new group is given one and a stored one keeps its own. */
public record GroupInput(String name, @Nullable String token, GroupSettings settings) {
    public static final List<String> FIELDS =
            List.of("name", "token", "title", "allowWeakToken", "addresses", "allowedRanges", "alerts");
    private static final int MAX_ADDRESSES = 1000;

    /** The caller checks for unknown fields. */
    public static GroupInput read(Value group) {
        return new GroupInput(name(group.get("name")), group.get("token").orNull(GroupInput::token), settings(group));
    }

    public static GroupSettings settings(Value group) {
        return new GroupSettings(
                group.get("title").or("", v -> v.text(200)),
                group.get("allowWeakToken").or(false, Value::bool),
                distinct(group.get("addresses"), ExecutorId::address),
                distinct(group.get("allowedRanges"), AddressGuard::range),
                group.get("alerts").orNull(AlertRules::read));
    }

    /** It travels in a header and in URLs, and a slash parts it from a job's name. */
    public static String name(Value value) {
        String name = value.line(64);
        if (!name.matches("\\w[\\w.-]*")) {
            throw value.expected("a name of ASCII letters, digits and . _ -, starting with a letter or digit");
        }
        return name;
    }

    /** No refusal quotes it. */
    public static String token(Value value) {
        if (!(value.raw() instanceof String || value.raw() instanceof Untyped)) {
            throw value.invalid("expected text");
        }
        String token = value.text(255).strip();
        if (!token.matches("\\p{Print}*")) {
            throw value.invalid("travels in an HTTP header, so it must be printable ASCII");
        }
        return token;
    }

    @Override
    public String toString() {
        return name;
    }

    private static List<String> distinct(Value list, Function<String, String> parser) {
        return list.or(
                List.of(),
                v -> v.list(MAX_ADDRESSES, item -> item.parsed(parser)).stream()
                        .distinct()
                        .toList());
    }
}
