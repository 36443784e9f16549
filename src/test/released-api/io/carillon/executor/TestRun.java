package io.carillon.executor;

/** The signatures of release 0.1.0. */
public final class TestRun {
    public TestRun() {}

    public native TestRun id(long a);

    public native TestRun job(long a, String b);

    public native TestRun jobParam(String a);

    public native TestRun scheduledAt(java.time.Instant a);

    public native TestRun attempt(int a);

    public native TestRun shard(int a, int b);

    public native TestRun flow(String a, java.time.LocalDate b);

    public native TestRun input(String a, String b);

    public native TestRun cancel();

    public native Result callBlocking(BlockingHandler a);

    public native io.vertx.core.Future<Result> call(AsyncHandler a);

    public record Result(boolean succeeded, String message, java.util.List<String> log, Integer progress) {}
}
