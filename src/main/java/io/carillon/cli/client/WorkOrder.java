package io.carillon.cli.client;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of a command that starts work. Without it, the client makes a key of its own for its resends. */
final class WorkOrder {

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "A repeat with this key starts nothing new. Default: a new one.")
    @Nullable
    String key;

    Map<String, Object> keyed(Map<String, Object> order) {
        Map<String, Object> keyed = new LinkedHashMap<>(order);
        if (key != null) {
            keyed.put("idempotencyKey", key);
        }
        return keyed;
    }
}
