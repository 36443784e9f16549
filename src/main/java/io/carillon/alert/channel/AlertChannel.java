package io.carillon.alert.channel;

import io.carillon.core.job.Recipients;
import io.carillon.input.Durations;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way to reach people, set up by an administrator.
 *
 * @param interval the least time between two messages to one destination
 */
public record AlertChannel(String name, Type type, Duration interval, ChannelTarget target) {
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
            long pending,
            @Nullable Instant lastSentAt,
            @Nullable Instant lastFailureAt,
            @Nullable String lastFailure) {
        public boolean isFailing() {
            return lastFailureAt != null && (lastSentAt == null || lastFailureAt.isAfter(lastSentAt));
        }
    }

    /** Secrets that are left out stay as they were {@code before}. */
    public static AlertChannel read(Value channel, @Nullable AlertChannel before) {
        Type type = channel.get("type").choice(Type.class);
        List<String> common = List.of("name", "type", "interval");
        channel.object(Stream.concat(common.stream(), type.fields()).toList());
        ChannelTarget old = before != null && before.type == type ? before.target : null;
        Value name = channel.get("name");
        if (before != null && !name.or(before.name, Recipients::channelName).equals(before.name)) {
            throw name.invalid("a channel cannot be renamed, because jobs and groups refer to it by name");
        }
        return new AlertChannel(
                before == null ? Recipients.channelName(name) : before.name,
                type,
                channel.get("interval").or(USUAL_INTERVAL, v -> v.duration(Duration.ofSeconds(1), Duration.ofDays(1))),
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

    private Map<String, Object> with(Map<String, Object> settings) {
        Map<String, Object> channel = new LinkedHashMap<>();
        channel.put("name", name);
        channel.put("type", Words.of(type));
        channel.put("interval", Durations.format(interval));
        channel.putAll(settings);
        return channel;
    }
}
