package io.carillon.group;

import io.carillon.core.group.ExecutorId;
import io.carillon.core.group.GroupSettings;
import io.carillon.core.group.Maintenance;
import io.carillon.core.group.MaintenanceWindow;
import io.carillon.core.job.AlertRules;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.net.AddressGuard;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group as its author wrote it. Without a token, a new group is given one and a stored one keeps its own. */
public record GroupInput(String name, @Nullable String token, GroupSettings settings, boolean setsWindows) {
    public static final Shape SHAPE = new Shape("Group");

    private static final int MAX_ADDRESSES = 1000;

    static final FieldType<String> ADDRESS = FieldType.text(1000, value -> value.parsed(ExecutorId::address));
    static final Field<String> NAME =
            SHAPE.required("name", FieldType.text(64, GroupInput::name), "ASCII letters, digits and . _ -");
    static final Field<String> TOKEN = SHAPE.optional(
            "token",
            FieldType.text(255, GroupInput::token),
            "Used only when the group is created, and shown only by the call that sets it");

    private static final Field<String> TITLE = SHAPE.optional("title", FieldType.text(200), "", "For people");
    private static final Field<Boolean> ALLOW_WEAK_TOKEN =
            SHAPE.optional("allowWeakToken", FieldType.BOOL, false, "Allows an empty token and default_token");
    private static final Field<List<String>> ADDRESSES = SHAPE.optional(
            "addresses", ADDRESS.distinctList(MAX_ADDRESSES), List.of(), "The only executors that get runs");
    private static final Field<List<String>> ALLOWED_RANGES = SHAPE.optional(
            "allowedRanges",
            FieldType.text(1000, value -> value.parsed(AddressGuard::range)).distinctList(MAX_ADDRESSES),
            List.of(),
            "The only addresses that the scheduler calls");
    private static final Field<AlertRules> ALERTS =
            SHAPE.optional("alerts", AlertRules.TYPE, "What its jobs follow unless they say otherwise");

    private static final Field<List<MaintenanceWindow>> MAINTENANCE = SHAPE.optional(
            "maintenance",
            Maintenance.TYPE,
            List.of(),
            "Windows in which nothing of the group starts. An update that omits it leaves them alone");

    /** The caller checks for unknown fields. The zone is the installation's. */
    public static GroupInput read(Value group, ZoneId zone) {
        return read(NAME.from(group), group, zone);
    }

    static GroupInput read(String name, Value group, ZoneId zone) {
        return new GroupInput(
                name,
                TOKEN.orNull(group),
                settings(group, zone),
                MAINTENANCE.in(group).isPresent());
    }

    /** What the stored settings become. A deploy that says nothing of maintenance must not end a window. */
    public GroupSettings over(GroupSettings stored) {
        return setsWindows ? settings : settings.with(stored.maintenance());
    }

    private static GroupSettings settings(Value group, ZoneId zone) {
        return new GroupSettings(
                TITLE.from(group),
                ALLOW_WEAK_TOKEN.from(group),
                ADDRESSES.from(group),
                ALLOWED_RANGES.from(group),
                ALERTS.orNull(group),
                new Maintenance(MAINTENANCE
                        .in(group)
                        .or(List.of(), MaintenanceWindow.listIn(zone).reader())));
    }

    /** It travels in a header and in URLs, and a slash parts it from a job's name. */
    public static String name(Value value) {
        String name = value.line(64);
        if (!name.matches("\\w[\\w.-]*")) {
            throw value.expected(Phrase.of("group.name"));
        }
        return name;
    }

    /** No refusal quotes it. */
    public static String token(Value value) {
        if (!(value.raw() instanceof String || value.raw() instanceof Untyped)) {
            throw value.invalid(Phrase.of("group.tokenText"));
        }
        String token = value.text(255).strip();
        if (!token.matches("\\p{Print}*")) {
            throw value.invalid(Phrase.of("group.tokenAscii"));
        }
        return token;
    }

    @Override
    public String toString() {
        return name;
    }
}
