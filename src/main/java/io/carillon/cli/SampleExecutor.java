package io.carillon.cli;

import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.SampleHandlers;
import io.carillon.input.InvalidInput;
import io.carillon.platform.host.CannotStart;
import io.carillon.server.Lifetime;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Starts the executor library from flags and variables, and words its refusals in their names. */
final class SampleExecutor {
    private static final Map<String, String> VARIABLES =
            Map.of("token", "CARILLON_GROUP_TOKEN", "previousToken", "CARILLON_PREVIOUS_GROUP_TOKEN");
    private static final Pattern NEXT_WORD = Pattern.compile("-([a-z])");

    private SampleExecutor() {}

    static void start(Lifetime lifetime, Map<String, String> flags, Map<String, String> environment) {
        var options = new JsonObject();
        flags.forEach((flag, value) -> options.put(key(flag), value));
        VARIABLES.forEach((key, variable) -> options.put(key, environment.getOrDefault(variable, "")));
        ExecutorVerticle executor = executor(options);
        Vertx vertx = lifetime.openVertx();
        lifetime.open(
                () -> deploy(vertx, executor),
                deployment -> vertx.undeploy(deployment).await());
    }

    private static ExecutorVerticle executor(JsonObject options) {
        try {
            return SampleHandlers.addTo(new ExecutorVerticle(options));
        } catch (InvalidInput e) {
            throw reworded(e);
        }
    }

    /** The options are sound by now, so what is refused here, such as a port in use, is no bad input. */
    private static String deploy(Vertx vertx, ExecutorVerticle executor) {
        try {
            return CannotStart.await("cannot start the executor", vertx.deployVerticle(executor));
        } catch (InvalidInput e) {
            throw new CannotStart(String.valueOf(reworded(e).getMessage()));
        }
    }

    private static InvalidInput reworded(InvalidInput refusal) {
        return new InvalidInput(VARIABLES.getOrDefault(refusal.field(), flag(refusal.field())), refusal.reason());
    }

    private static String key(String flag) {
        return NEXT_WORD
                .matcher(flag.substring(2))
                .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
    }

    private static String flag(String key) {
        return "--" + key.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }
}
