package io.carillon.xxljob.source;

import io.carillon.core.fire.Shard;
import io.carillon.core.job.Action;
import io.carillon.core.run.RunState;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.protocol.Messages;
import io.carillon.protocol.StockRun;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.management.GroupFields;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the rows of {@code xxl_job_log} and {@code xxl_job_logglue}. */
final class OldLogs {
    private static final int SUCCESS = 200;
    private static final int TIMEOUT = 502;
    private static final Pattern SHARD = Pattern.compile("(\\d{1,6})/([1-9]\\d{0,5})");
    private static final Pattern BREAKS = Pattern.compile("(<br/?>)+");
    private static final Pattern COLOURS = Pattern.compile("<span style=[^>]*>|</span>");

    private OldLogs() {}

    static Imported.Run run(OldRow log, ZoneId zone) {
        Instant triggeredAt = Objects.requireNonNull(log.time("trigger_time", zone));
        Instant handledAt = log.time("handle_time", zone);
        RunState state = state(log);

        Matcher shard = SHARD.matcher(log.text("executor_sharding_param"));

        return new Imported.Run(
                log.id(),
                log.number("job_id"),
                triggeredAt,
                handledAt == null || handledAt.isBefore(triggeredAt) ? triggeredAt : handledAt,
                shard.matches()
                        ? new Shard(Integer.parseInt(shard.group(1)), Integer.parseInt(shard.group(2)))
                        : Shard.WHOLE,
                state,
                address(log.text("executor_address")),
                log.text("executor_param"),
                message(log, state));
    }

    /** In the form in which executors are known here, whether or not they registered with a slash at the end. */
    private static @Nullable String address(String text) {
        try {
            return text.isEmpty() ? null : GroupFields.address(text);
        } catch (InvalidInput e) {
            return text;
        }
    }

    private static @Nullable Phrase message(OldRow log, RunState state) {
        if (state == RunState.LOST) {
            return Phrase.of("xxljob.noResult");
        }
        boolean sent = log.number("handle_code") != 0;
        String text = plain(log.text(sent ? "handle_msg" : "trigger_msg"));
        Phrase said = text.isEmpty() ? Phrase.of("xxljob.noReason") : Phrase.verbatim(text);
        if (!sent) {
            return Phrase.of("xxljob.notSent", said);
        }
        return text.isEmpty() && state == RunState.SUCCEEDED ? null : said;
    }

    /** Null for a version that holds no script that could be rolled back to. */
    static Imported.@Nullable Script script(OldRow glue, ZoneId zone) {
        String language = StockRun.language(glue.text("glue_type"));
        String source = glue.text("glue_source");
        if (language == null || source.isBlank() || source.length() > Action.Script.MAX_SOURCE) {
            return null;
        }
        return new Imported.Script(
                glue.id(),
                glue.number("job_id"),
                new Action.Script(Words.parse(Action.Language.class, language), source),
                glue.text("glue_remark"),
                Objects.requireNonNullElse(glue.time("add_time", zone), Instant.EPOCH));
    }

    private static RunState state(OldRow log) {
        long handled = log.number("handle_code");
        long triggered = log.number("trigger_code");
        if (handled != 0) {
            return handled == SUCCESS ? RunState.SUCCEEDED : handled == TIMEOUT ? RunState.TIMED_OUT : RunState.FAILED;
        }
        if (triggered == 0 || triggered == SUCCESS) {
            return RunState.LOST;
        }
        return log.text("trigger_msg").contains("block strategy effect") ? RunState.SKIPPED : RunState.FAILED;
    }

    /** Takes out the admin's own markup, and nothing that a handler may have written. */
    private static String plain(String html) {
        return Messages.cut(COLOURS.matcher(BREAKS.matcher(html).replaceAll("\n"))
                .replaceAll("")
                .strip());
    }
}
