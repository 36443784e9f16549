package io.carillon.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a bean's method a handler, and with {@code carillon.api-token} set, declares a job for it when the application
 * is ready.
 *
 * <pre>
 * &#64;CarillonJob(name = "settle", cron = "0 30 2 * * ?", zone = "Asia/Shanghai")
 * public String settle(Region region, RunContext run) { ... }
 * </pre>
 *
 * <p>The method may take the run, and the job's parameter: as it is for a {@code String}, else read as JSON. What it
 * returns is the result's message. It is called through the bean's proxy on a worker thread, which waits for a
 * returned {@code Future}, {@code CompletionStage} or {@code Mono}.
 *
 * <p>Every text may hold {@code ${placeholders}}. An empty one leaves the job's setting at its default.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface CarillonJob {
    /** The name of the job and of its handler. By default the method's. */
    String name() default "";

    /** Such as {@code 0 30 2 * * ?}. Write weekdays by name. Without a schedule, or with {@code -}, the job runs on demand. */
    String cron() default "";

    /** A fixed rate such as {@code 10m}, instead of a cron. */
    String every() default "";

    /** The schedule's time zone. By default the scheduler's. */
    String zone() default "";

    /** The name of a calendar whose holidays the schedule skips. */
    String calendar() default "";

    /** The job's parameter. Carillon's own placeholders, such as {@code ${businessDate:yyyyMMdd}}, are left to it. */
    String param() default "";

    /** For people. */
    String description() default "";

    /** For people. */
    String owner() default "";

    /** How an executor is chosen, such as {@code consistent_hash}. */
    String route() default "";

    /** How many runs a fire has. */
    String shards() default "";

    /** Such as {@code 30m}. */
    String timeout() default "";

    /** How many further attempts a failed run gets. */
    String retries() default "";

    /** The wait before the first of them. */
    String backoff() default "";

    /** {@code queue}, {@code skip}, {@code replace} or {@code allow}. */
    String overlap() default "";

    /** What happens to instants that were missed, such as {@code fire_once}. */
    String misfire() default "";

    /** How late a fire may still start. */
    String tooLate() default "";

    /** How long a run waits for an executor. */
    String executorWait() default "";

    /** What an executor must have to get the job's runs, each as {@code zone=east}. */
    String[] labels() default {};

    /** The names of the resources of which each run holds a permit. */
    String[] resources() default {};

    /** From 0 to 9. The higher goes first for a resource or a full executor. */
    String priority() default "";

    /** How many of the job's delayed tasks may be under way at once. */
    String taskConcurrency() default "";

    /** How many of the job's delayed tasks may start a second. */
    String tasksPerSecond() default "";

    /** False for a handler whose jobs are kept in the console or in a file. */
    boolean declare() default true;
}
