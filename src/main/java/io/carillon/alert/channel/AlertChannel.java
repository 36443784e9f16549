package io.carillon.alert.channel;

import io.carillon.core.job.Recipients;
import io.carillon.input.Durations;
import io.carillon.input.Phrase;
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

    public enum Type {
        EMAIL,
        WEBHOOK,
        SLACK,
        DINGTALK,
        WECOM,
        FEISHU;

        private Stream<String> fields() {
            return switch (this) {
                case EMAIL -> Stream.of("host", "port", "security", "username", "password", "from", "to");
                case WEBHOOK, DINGTALK, FEISHU -> Stream.of("url", "secret");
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
        Type type = channel.get("type").choice(Type.class);
        List<String> common = List.of("name", "type", "interval", "language", "installationAlerts");
        channel.object(Stream.concat(common.stream(), type.fields()).toList());
        ChannelTarget old = before != null && before.type == type ? before.target : null;
        Value name = channel.get("name");
        if (before != null && !name.or(before.name, Recipients::channelName).equals(before.name)) {
            throw name.invalid(Phrase.of("alert.noRename"));
        }
        return new AlertChannel(
                before == null ? Recipients.channelName(name) : before.name,
                type,
                channel.get("interval").or(USUAL_INTERVAL, v -> v.duration(Duration.ofSeconds(1), Duration.ofDays(1))),
                channel.get("language").or(Locale.ENGLISH, AlertChannel::language),
                channel.get("installationAlerts").or(true, Value::bool),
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
        return Stream.of("url", "secret", "password")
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
