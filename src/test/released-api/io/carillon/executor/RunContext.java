package io.carillon.executor;

/** The signatures of release 0.1.0. */
public interface RunContext {
    long id();

    long fireId();

    long jobId();

    String jobName();

    String jobParam();

    java.time.Instant scheduledAt();

    int attempt();

    int shardIndex();

    int shardTotal();

    String flowParam();

    java.time.LocalDate businessDate();

    java.util.Map<String, String> inputs();

    String parentMessage();

    void log(String a, Object... b);

    void progress(int a);

    void progress(int a, String b);

    void result(String a);

    boolean isCancelled();

    void onCancel(Runnable a);
}
