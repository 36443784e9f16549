package io.carillon.spring.impl;

import io.carillon.executor.BlockingHandler;
import io.carillon.input.Words;
import io.carillon.spring.CarillonJob;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;

/** One use of {@link CarillonJob}: its handler, and its entry in a job file, or null if it declares no job. */
record AnnotatedJob(
        String name, BlockingHandler handler, @Nullable Map<String, Object> entry) {
    /** Spring would read {@code ${secret:NAME}} as the property "secret" with a default, so it is set aside meanwhile. */
    private static final String SECRET = "${secret:";

    private static final String SET_ASIDE = "\0{secret:";

    /** A weekday's digit, but not the 3 of {@code FRI#3} or the step of {@code MON/2}. */
    private static final Pattern NUMERIC_WEEKDAY = Pattern.compile("(^|[,-])\\d");

    /** The dollar of a placeholder that a flow fills in. Spring would take the name for a property, and the format for its default. */
    private static final Pattern OWN_PLACEHOLDER = Pattern.compile(
            "\\$(?=\\$?\\{ *((businessDate|scheduledAt) *([+-] *\\d+ *)?[:}]|flowParam *}|message *:))");

    /** Stands for that dollar while Spring's placeholders are resolved. */
    private static final String DOLLAR = "\1";

    /** Throws, naming the method, if an annotation or a signature is wrong. */
    static List<AnnotatedJob> findAll(ConfigurableApplicationContext context, String group) {
        ConfigurableListableBeanFactory beans = context.getBeanFactory();
        JsonMapping json = JsonMapping.of(context);
        UnaryOperator<String> resolve = text -> context.getEnvironment()
                .resolveRequiredPlaceholders(text.replace(SECRET, SET_ASIDE))
                .replace(SET_ASIDE, SECRET)
                .strip();
        Map<String, AnnotatedJob> found = new TreeMap<>();
        for (String bean : beans.getBeanNamesForType(Object.class)) {
            Class<?> type = ScopedProxyUtils.isScopedTarget(bean) ? null : targetClass(beans, bean);
            if (type == null || !AnnotationUtils.isCandidateClass(type, CarillonJob.class)) {
                continue;
            }
            MethodIntrospector.MetadataLookup<CarillonJob> lookup =
                    method -> AnnotatedElementUtils.findMergedAnnotation(method, CarillonJob.class);
            MethodIntrospector.selectMethods(type, lookup).forEach((method, job) -> {
                try {
                    String name = job.name().isEmpty() ? method.getName() : resolve.apply(job.name());
                    JobMethod handler = new JobMethod(beans.getBean(bean), type, method, json);
                    if (found.put(
                                    name,
                                    new AnnotatedJob(
                                            name, handler, job.declare() ? entry(job, group, name, resolve) : null))
                            != null) {
                        throw new IllegalStateException("another method has the name " + Words.quote(name));
                    }
                } catch (IllegalArgumentException | IllegalStateException e) {
                    throw new IllegalStateException(
                            "@CarillonJob on " + type.getName() + "." + method.getName() + ": " + e.getMessage(), e);
                }
            });
        }
        return List.copyOf(found.values());
    }

    private static @Nullable Class<?> targetClass(ConfigurableListableBeanFactory beans, String name) {
        Class<?> type = AutoProxyUtils.determineTargetClass(beans, name);
        return type == null ? null : ClassUtils.getUserClass(type);
    }

    private static Map<String, Object> entry(
            CarillonJob job, String group, String name, UnaryOperator<String> resolve) {
        Map<String, Object> entry = given(
                resolve,
                Map.of(
                        "param",
                        OWN_PLACEHOLDER.matcher(job.param()).replaceAll(DOLLAR),
                        "description",
                        job.description(),
                        "owner",
                        job.owner(),
                        "route",
                        job.route(),
                        "shards",
                        job.shards(),
                        "timeout",
                        job.timeout(),
                        "overlap",
                        job.overlap(),
                        "misfire",
                        job.misfire(),
                        "tooLate",
                        job.tooLate(),
                        "executorWait",
                        job.executorWait()));
        entry.putAll(Map.of("group", group, "name", name, "handler", name));
        entry.computeIfPresent("param", (key, text) -> text.toString().replace(DOLLAR, "$"));
        entry.computeIfPresent("shards", (key, text) -> number(key, text));

        Map<String, Object> schedule = given(
                resolve,
                Map.of("cron", job.cron(), "every", job.every(), "zone", job.zone(), "calendar", job.calendar()));
        schedule.remove("cron", "-");
        if (schedule.containsKey("cron") || schedule.containsKey("every")) {
            checkWeekday(String.valueOf(schedule.getOrDefault("cron", "")));
            entry.put("schedule", schedule);
        }
        Map<String, Object> retry = given(resolve, Map.of("max", job.retries(), "backoff", job.backoff()));
        if (!retry.isEmpty()) {
            retry.put("max", number("retries", retry.getOrDefault("max", "")));
            entry.put("retry", retry);
        }
        Map<String, Object> tasks =
                given(resolve, Map.of("concurrency", job.taskConcurrency(), "perSecond", job.tasksPerSecond()));
        tasks.computeIfPresent("concurrency", (key, text) -> number("taskConcurrency", text));
        tasks.computeIfPresent("perSecond", (key, text) -> number("tasksPerSecond", text));
        entry.put("tasks", tasks);
        given(resolve, Map.of("priority", job.priority())).forEach((key, text) -> entry.put(key, number(key, text)));
        entry.put("resources", resolved(job.resources(), resolve));
        entry.put("labels", labels(job, resolve));
        return entry;
    }

    private static Map<String, String> labels(CarillonJob job, UnaryOperator<String> resolve) {
        Map<String, String> labels = new TreeMap<>();
        for (String label : resolved(job.labels(), resolve)) {
            int sign = label.indexOf('=');
            if (sign < 0) {
                throw new IllegalArgumentException(
                        "labels: expected a pair such as zone=east; got " + Words.quote(label));
            }
            labels.put(
                    label.substring(0, sign).strip(), label.substring(sign + 1).strip());
        }
        return labels;
    }

    private static List<String> resolved(String[] texts, UnaryOperator<String> resolve) {
        return Stream.of(texts).map(resolve).filter(text -> !text.isEmpty()).toList();
    }

    /** Five fields are Unix cron, which counts weekdays as Spring does. */
    private static void checkWeekday(String cron) {
        List<String> fields = List.of(cron.split("\\s+", -1));
        if (fields.size() > 5 && NUMERIC_WEEKDAY.matcher(fields.get(5)).find()) {
            throw new IllegalArgumentException("cron: write the weekday " + Words.quote(fields.get(5))
                    + " by name, such as MON-FRI, because 1 is Monday in Spring and Sunday in Carillon");
        }
    }

    private static Map<String, Object> given(UnaryOperator<String> resolve, Map<String, String> attributes) {
        Map<String, Object> given = new TreeMap<>();
        attributes.forEach((key, text) -> given.put(key, resolve.apply(text)));
        given.values().removeIf(""::equals);
        return given;
    }

    private static int number(String attribute, Object text) {
        if (!text.toString().matches("\\d{1,9}")) {
            throw new IllegalArgumentException(attribute + ": expected a whole number; got " + Words.quote(text));
        }
        return Integer.parseInt(text.toString());
    }
}
