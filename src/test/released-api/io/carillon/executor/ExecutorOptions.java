package io.carillon.executor;

/** The signatures of release 0.1.0. */
public final class ExecutorOptions {
    public ExecutorOptions() {}

    public ExecutorOptions(io.vertx.core.json.JsonObject a) {}

    public native ExecutorOptions scheduler(String... a);

    public native ExecutorOptions group(String a);

    public native ExecutorOptions token(String a);

    public native ExecutorOptions previousToken(String a);

    public native ExecutorOptions address(String a);

    public native ExecutorOptions ip(String a);

    public native ExecutorOptions host(String a);

    public native ExecutorOptions port(int a);

    public native ExecutorOptions dataDir(java.nio.file.Path a);

    public native ExecutorOptions logPath(java.nio.file.Path a);

    public native ExecutorOptions logRetentionDays(int a);

    public native ExecutorOptions workers(int a);

    public native ExecutorOptions maxAsyncRuns(int a);

    public native ExecutorOptions maxQueuedRuns(int a);

    public native ExecutorOptions maxSpoolMegabytes(int a);

    public native ExecutorOptions drainTimeout(java.time.Duration a);

    public native ExecutorOptions allowScripts(boolean a);

    public native ExecutorOptions allowScripts(java.util.List<String> a);

    public native ExecutorOptions allowCommand(boolean a);

    public native ExecutorOptions httpHosts(String... a);

    public native ExecutorOptions tlsCert(java.nio.file.Path a);

    public native ExecutorOptions tlsKey(java.nio.file.Path a);

    public native ExecutorOptions tlsCa(java.nio.file.Path a);
}
