package io.carillon.executor;

import io.carillon.executor.impl.Settings;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An executor's settings. Each method has the name of its key in the JSON form. Only {@code group} and {@code token}
 * are required. They are checked when the {@link ExecutorVerticle} is made, and the error names the key.
 */
public final class ExecutorOptions {
    private final Map<String, Object> values = new LinkedHashMap<>();
    private Function<String, @Nullable String> secrets = name -> null;

    /** The defaults. */
    public ExecutorOptions() {}

    /** From the JSON form. Numbers and flags may be text, lists may be text with commas, and blank means unset. */
    public ExecutorOptions(JsonObject config) {
        values.putAll(config.getMap());
    }

    /** From the keys of the JSON form, as a properties file or a framework's configuration gives them. */
    public static ExecutorOptions from(Map<String, ?> config) {
        ExecutorOptions options = new ExecutorOptions();
        options.values.putAll(config);
        return options;
    }

    /** The URLs of the scheduler's nodes, with any path prefix. With none the executor does not register or report. */
    public ExecutorOptions scheduler(String... urls) {
        return set("scheduler", String.join(",", urls));
    }

    /** The group to join: XXL-JOB's app name. */
    public ExecutorOptions group(String name) {
        return set("group", name);
    }

    /** The group's token, which is sent to the scheduler and required of it. */
    public ExecutorOptions token(String token) {
        return set("token", token);
    }

    /** A second token for the time of a rotation. It is accepted too, and sent if the scheduler refuses the first. */
    public ExecutorOptions previousToken(String token) {
        return set("previousToken", token);
    }

    /** The whole URL at which the scheduler reaches this executor, for use behind a proxy or a port mapping. */
    public ExecutorOptions address(String url) {
        return set("address", url);
    }

    /** The IP address or host name to advertise. By default, the local address that reaches the scheduler. */
    public ExecutorOptions ip(String ip) {
        return set("ip", ip);
    }

    /** Where to listen, such as {@code 0.0.0.0} in a container. By default, only on the advertised address. */
    public ExecutorOptions host(String host) {
        return set("host", host);
    }

    /** The port; 0 or less picks a free one. By default the port in {@code address}, else 9999. */
    public ExecutorOptions port(int port) {
        return set("port", port);
    }

    /** Where to keep logs and undelivered results, in a folder for the group. By default {@code carillon-executor}. */
    public ExecutorOptions dataDir(Path directory) {
        return set("dataDir", directory.toString());
    }

    /** Where to keep run logs, if not in the data directory. */
    public ExecutorOptions logPath(Path directory) {
        return set("logPath", directory.toString());
    }

    /** How long to keep run logs: 30 days by default. Below 3, such as -1, keeps them all. */
    public ExecutorOptions logRetentionDays(int days) {
        return set("logRetentionDays", days);
    }

    /** What this executor is, such as {@code zone: east}. A job with labels runs only on executors that have them all. */
    public ExecutorOptions labels(Map<String, String> labels) {
        return set("labels", Map.copyOf(labels));
    }

    /** How many blocking handlers and scripts may run at once: 200 by default. Threads start only when needed. */
    public ExecutorOptions workers(int count) {
        return set("workers", count);
    }

    /** How many asynchronous handlers may run at once: 50,000 by default. */
    public ExecutorOptions maxAsyncRuns(int count) {
        return set("maxAsyncRuns", count);
    }

    /** How many runs of each kind may wait for their turn before the executor says it is full: 100,000 by default. */
    public ExecutorOptions maxQueuedRuns(int count) {
        return set("maxQueuedRuns", count);
    }

    /** How much of undelivered results to keep on disk: 256 MB by default. */
    public ExecutorOptions maxSpoolMegabytes(int megabytes) {
        return set("maxSpoolMegabytes", megabytes);
    }

    /** How long undeploying waits for running handlers before it cancels them: 20 seconds by default. */
    public ExecutorOptions drainTimeout(Duration timeout) {
        return set("drainTimeout", timeout.toMillis() + "ms");
    }

    /** Allows script jobs in every language. Whoever may edit them can then run any code as this process's user. */
    public ExecutorOptions allowScripts(boolean allow) {
        return set("allowScripts", allow);
    }

    /** Allows script jobs in some of shell, python, python2, nodejs, php and powershell. */
    public ExecutorOptions allowScripts(List<String> languages) {
        return set("allowScripts", List.copyOf(languages));
    }

    /** Turns the {@code command} handler on or off. By default it is on only if shell scripts are allowed. */
    public ExecutorOptions allowCommand(boolean allow) {
        return set("allowCommand", allow);
    }

    /** Turns on the {@code http} handler for hosts such as {@code api.example.com:8443} or {@code *.example.com}. */
    public ExecutorOptions httpHosts(String... hosts) {
        return set("httpHosts", List.of(hosts));
    }

    /** Turns on the {@code file} handler, which waits for a file in these folders or below them. */
    public ExecutorOptions fileFolders(String... folders) {
        return set("fileFolders", List.of(folders));
    }

    /** Offers each file in this folder as the secret of its name, beside the {@code CARILLON_SECRET_*} variables. */
    public ExecutorOptions secretsDir(Path directory) {
        return set("secretsDir", directory.toString());
    }

    /**
     * Offers secrets from elsewhere, such as a vault, and has no key in the JSON form. The function is asked first, on a
     * thread that may block, and gives null for a name that it does not offer. Whoever edits the group's jobs can have
     * whatever it gives.
     */
    public ExecutorOptions secrets(Function<String, @Nullable String> byName) {
        secrets = Objects.requireNonNull(byName, "byName");
        return this;
    }

    /** Serves HTTPS with the certificate chain in this PEM file. It needs {@link #tlsKey}. */
    public ExecutorOptions tlsCert(Path pemFile) {
        return set("tlsCert", pemFile.toString());
    }

    /** The certificate's private key, in a PEM file. */
    public ExecutorOptions tlsKey(Path pemFile) {
        return set("tlsKey", pemFile.toString());
    }

    /** Checks an HTTPS scheduler against the authorities in this PEM file instead of the JVM's. */
    public ExecutorOptions tlsCa(Path pemFile) {
        return set("tlsCa", pemFile.toString());
    }

    Settings check() {
        return new Settings(values, secrets);
    }

    private ExecutorOptions set(String key, Object value) {
        values.put(key, value);
        return this;
    }
}
