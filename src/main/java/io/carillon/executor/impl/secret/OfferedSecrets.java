package io.carillon.executor.impl.secret;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.executor.impl.run.BuiltInFailure;
import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.executor.impl.run.RunHandle;
import io.carillon.executor.impl.run.RunLogging;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fills in the secrets that a run names. They are looked up as its handler starts, so a replaced file counts at once. */
public final class OfferedSecrets {
    private static final String PREFIX = "CARILLON_SECRET_";
    private static final Set<String> MARKS_OF_UTF_16 = Set.of("fffe", "feff");

    private final Vertx vertx;
    private final Function<String, @Nullable String> own;
    private final Map<String, String> environment;
    private final @Nullable Path folder;

    /** The sources, in the order in which they are asked. */
    public OfferedSecrets(
            Vertx vertx,
            Function<String, @Nullable String> own,
            Map<String, String> environment,
            @Nullable Path folder) {
        this.vertx = vertx;
        this.own = own;
        this.environment = environment;
        this.folder = folder;
    }

    /** The same work, which first fills its run's parameter. */
    public HandlerWork before(HandlerWork work) {
        if (work instanceof HandlerWork.Blocking blocking) {
            return new HandlerWork.Blocking(run -> blocking.handler().handle(fill((RunHandle) run)));
        }
        if (work instanceof HandlerWork.Async async) {
            return new HandlerWork.Async(run -> vertx.executeBlocking(() -> fill((RunHandle) run), false)
                    .compose(filled -> filled.isCancelled()
                            ? Future.failedFuture("cancelled")
                            : RunLogging.within(
                                    filled, () -> async.start(filled).map(Object.class::cast))));
        }
        return work;
    }

    /** Blocks. */
    private RunHandle fill(RunHandle run) {
        Map<String, String> values = new HashMap<>();
        String handler = Objects.requireNonNullElse(run.request.handler(), "");
        String param = run.request
                .secretParam()
                .filled((before, name) ->
                        Quoting.of(values.computeIfAbsent(name, this::find), before, run.request.param(), handler));
        run.mask(values.values());
        run.useParam(param);
        return run;
    }

    private String find(String name) {
        String variable = PREFIX + name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
        String value = own.apply(name);
        value = value != null ? value : environment.getOrDefault(PREFIX + name, environment.get(variable));
        value = value != null || folder == null ? value : read(folder.resolve(name), name);
        if (value == null) {
            throw new BuiltInFailure(Phrase.of("executor.noSecret", Words.quote(name), variable));
        }
        return value;
    }

    /** Without the byte order mark and line break that editors add. A name has no slash, and no dot at its start. */
    private static @Nullable String read(Path file, String name) {
        if (!Files.isRegularFile(file)) {
            return null;
        }
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(Wire.MAX_PARAM_LENGTH + 1);
            if (bytes.length > Wire.MAX_PARAM_LENGTH) {
                throw new BuiltInFailure(Phrase.of("executor.longSecret", Words.quote(name), Wire.MAX_PARAM_LENGTH));
            }
            boolean wide =
                    bytes.length > 1 && MARKS_OF_UTF_16.contains(HexFormat.of().formatHex(bytes, 0, 2));
            return new String(bytes, wide ? UTF_16 : UTF_8).replaceAll("\\A\\uFEFF|\\r?\\n\\z", "");
        } catch (IOException e) {
            throw new BuiltInFailure(Phrase.of("executor.unreadableSecret", Words.quote(name), e));
        }
    }
}
