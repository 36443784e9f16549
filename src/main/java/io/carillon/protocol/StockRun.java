package io.carillon.protocol;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body of XXL-JOB's {@code /run} and {@code /trigger}. Its {@code logDateTime} is the run's scheduled instant. */
public record StockRun(RunRequest run, Block block) {
    private static final String BEAN = "BEAN";
    private static final String GLUE = "GLUE_";
    private static final long SECOND = 1000;

    /** What an executor does with a run while it holds another of the same job. */
    public enum Block {
        SERIAL_EXECUTION,
        DISCARD_LATER,
        COVER_EARLY;

        /** XXL-JOB takes any unknown name as serial. */
        public static Block named(String name) {
            return Arrays.stream(values())
                    .filter(block -> block.name().equals(name))
                    .findFirst()
                    .orElse(SERIAL_EXECUTION);
        }
    }

    /** {@code shell} is {@code GLUE_SHELL}. */
    public static String glueType(String language) {
        return GLUE + language.toUpperCase(Locale.ROOT);
    }

    /** The language of a GLUE type; null for {@code BEAN} and for an unknown type. */
    public static @Nullable String language(String glueType) {
        return Script.LANGUAGES.stream()
                .filter(language -> glueType(language).equals(glueType))
                .findFirst()
                .orElse(null);
    }

    /** The timeout is rounded up to whole seconds. */
    public JsonObject toJson() {
        Script script = run.script();
        return new JsonObject()
                .put("jobId", run.jobId())
                .put("executorHandler", Objects.requireNonNullElse(run.handler(), ""))
                .put("executorParams", run.param())
                .put("executorBlockStrategy", block.name())
                .put("executorTimeout", (run.timeoutMs() + SECOND - 1) / SECOND)
                .put("logId", run.id())
                .put("logDateTime", run.scheduledAt())
                .put("glueType", script == null ? BEAN : glueType(script.language()))
                .put("glueSource", script == null ? "" : script.source())
                .put("glueUpdatetime", script == null ? 0 : script.version())
                .put("broadcastIndex", run.shardIndex())
                .put("broadcastTotal", run.shardTotal());
    }

    public static StockRun fromJson(JsonObject json) {
        long id = Fields.number(json, "logId");
        long jobId = Fields.number(json, "jobId");
        Script script = script(json);
        RunRequest run = new RunRequest(
                id,
                0,
                id,
                jobId,
                String.valueOf(jobId),
                script == null ? Fields.text(json, "executorHandler", "") : null,
                script,
                Fields.text(json, "executorParams", ""),
                StockLogRequest.time(json),
                1,
                Fields.integer(json, "broadcastIndex", 0),
                Math.max(1, Fields.integer(json, "broadcastTotal", 1)),
                Fields.integer(json, "executorTimeout", 0) * SECOND,
                null,
                null,
                Map.of(),
                RunRequest.BY_SCHEDULE,
                List.of(),
                null,
                PriorityLine.USUAL);
        return new StockRun(run, Block.named(Fields.text(json, "executorBlockStrategy", "")));
    }

    private static @Nullable Script script(JsonObject json) {
        String type = Fields.text(json, "glueType", BEAN);
        if (type.equals(BEAN)) {
            return null;
        }
        String language = language(type);
        if (language == null) {
            throw new InvalidInput("", Phrase.of("protocol.glueType", type));
        }
        return new Script(language, Fields.text(json, "glueSource", ""), Fields.number(json, "glueUpdatetime", 0));
    }
}
