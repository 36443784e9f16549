package io.carillon.alert.channel;

import static io.carillon.input.FieldType.BOOL;
import static io.carillon.input.FieldType.choice;
import static io.carillon.input.FieldType.duration;
import static io.carillon.input.FieldType.text;

import io.carillon.core.job.Recipients;
import io.carillon.input.Durations;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way to reach people, set up by an administrator.
 *
 * @param interval the least time between two messages to one destination
 * @param installationAlerts whether it also gets the alerts that concern every group
 */
public record AlertChannel(
        String name, Type type, Duration interval, Locale language, boolean installationAlerts, ChannelTarget target) {
    private static final List<Locale> LANGUAGES = List.of(Locale.ENGLISH, Locale.SIMPLIFIED_CHINESE);
    private static final Duration USUAL_INTERVAL = Duration.ofMinutes(1);

    /** The settings that are never shown, and are stored sealed. */
    static final List<String> SECRETS = List.of("url", "secret", "password");

    /** The fields of every type of channel. */
    static final Shape SHAPE = new Shape("ChannelBasics");

    private static final Field<String> NAME = SHAPE.required("name", text(64, Recipients::channelName), "");
    private static final Field<Type> TYPE = SHAPE.required("type", choice(Type.class), "");
    private static final Field<Duration> INTERVAL =
            SHAPE.optional("interval", duration(Duration.ofSeconds(1), Duration.ofDays(1)), USUAL_INTERVAL, "");
    private static final Field<Locale> LANGUAGE = SHAPE.optional(
            "language",
            FieldType.plain(
                    AlertChannel::language,
                    Map.of(
                            "type",
                            "string",
                            "enum",
                            LANGUAGES.stream().map(Locale::toLanguageTag).toList())),
            "Of its messages. By default en");
    private static final Field<Boolean> INSTALLATION_ALERTS = SHAPE.optional(
            "installationAlerts", BOOL, true, "Whether it also gets the alerts that concern every group");

    public enum Type {
        EMAIL,
        WEBHOOK,
        SLACK,
        DINGTALK,
        WECOM,
        FEISHU;

        private Stream<String> fields() {
            return switch (this) {
                case EMAIL -> ChannelTarget.Mail.SHAPE.names().stream();
                case WEBHOOK, DINGTALK, FEISHU -> ChannelTarget.Hook.SHAPE.names().stream();
                case SLACK, WECOM -> Stream.of("url");
            };
        }
    }

    /** A channel, and how its sends have gone. */
    public record Status(
            AlertChannel channel,
            int version,
            long pending,
            @Nullable Instant lastSentAt,
            @Nullable Instant lastFailureAt,
            @Nullable Phrase lastFailure) {
        public boolean isFailing() {
            return lastFailureAt != null && (lastSentAt == null || lastFailureAt.isAfter(lastSentAt));
        }
    }

    /** Secrets that are left out stay as they were {@code before}. */
    public static AlertChannel read(Value channel, @Nullable AlertChannel before) {
        Type type = TYPE.from(channel);
        channel.object(Stream.concat(SHAPE.names().stream(), type.fields()).toList());
        ChannelTarget old = before != null && before.type == type ? before.target : null;

        if (before != null && !NAME.or(channel, before.name).equals(before.name)) {
            throw NAME.in(channel).invalid(Phrase.of("alert.noRename"));
        }
        return new AlertChannel(
                before == null ? NAME.from(channel) : before.name,
                type,
                INTERVAL.from(channel),
                LANGUAGE.or(channel, Locale.ENGLISH),
                INSTALLATION_ALERTS.from(channel),
                type == Type.EMAIL
                        ? ChannelTarget.Mail.read(channel, old instanceof ChannelTarget.Mail mail ? mail : null)
                        : ChannelTarget.Hook.read(channel, old instanceof ChannelTarget.Hook hook ? hook : null));
    }

    /** With the secrets. For the database only. */
    public Map<String, Object> stored() {
        return with(target.stored());
    }

    public Map<String, Object> shown() {
        return with(target.shown());
    }

    /** Which of the settings that are never shown differ from what they were. */
    List<String> secretsChangedFrom(AlertChannel before) {
        return SECRETS.stream()
                .filter(field ->
                        !Objects.equals(stored().get(field), before.stored().get(field)))
                .toList();
    }

    private static Locale language(Value value) {
        String tag = value.line(20);
        return LANGUAGES.stream()
                .filter(language -> language.toLanguageTag().equalsIgnoreCase(tag))
                .findFirst()
                .orElseThrow(() -> value.expected(Phrase.either(
                        LANGUAGES.stream().map(Locale::toLanguageTag).toList())));
    }

    private Map<String, Object> with(Map<String, Object> settings) {
        Map<String, Object> channel = new LinkedHashMap<>();
        channel.put("name", name);
        channel.put("type", Words.of(type));
        channel.put("interval", Durations.format(interval));
        channel.put("language", language.toLanguageTag());
        channel.put("installationAlerts", installationAlerts);
        channel.putAll(settings);
        return channel;
    }
}
