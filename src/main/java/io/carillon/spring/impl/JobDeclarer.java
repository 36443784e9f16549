package io.carillon.spring.impl;

import io.carillon.client.ApplyResult;
import io.carillon.client.CarillonClient;
import io.carillon.client.CarillonException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the annotated jobs in the background, and keeps trying, so that no scheduler can hold the application up. */
final class JobDeclarer {
    private static final Logger LOG = LoggerFactory.getLogger(JobDeclarer.class);
    private static final long FIRST_WAIT_MS = 500;
    private static final long LONGEST_WAIT_MS = 30_000;
    private static final Pattern ENTRY = Pattern.compile("jobs\\[(\\d{1,9})]");

    private final StarterProperties properties;
    private volatile String progress = "not declared";

    /** The HTTP status with which the jobs were last refused, or 0. */
    private volatile int refusal;

    private @Nullable Thread thread;

    JobDeclarer(StarterProperties properties) {
        this.properties = properties;
    }

    void start(List<AnnotatedJob> jobs) {
        List<Map<String, Object>> entries =
                jobs.stream().map(AnnotatedJob::entry).filter(Objects::nonNull).toList();
        if (properties.hasApiToken() && !entries.isEmpty()) {
            thread = new Thread(() -> declare(entries), "carillon-declare-jobs");
            thread.setDaemon(true);
            thread.start();
        } else if (entries.stream().anyMatch(entry -> entry.containsKey("schedule"))) {
            note("not declared: carillon.api-token is not set, so the schedules in @CarillonJob have no effect");
        }
    }

    void stop() {
        if (thread != null) {
            thread.interrupt();
        }
    }

    /** For the health details. */
    String progress() {
        return progress;
    }

    /** The health of an executor that is registered. A token that has expired says nothing against the jobs that an earlier start declared. */
    String health() {
        return switch (refusal) {
            case 0 -> "UP";
            case 401, 429 -> "UNKNOWN";
            default -> "DOWN";
        };
    }

    /** A refusal is tried again too: someone may yet create the group or the calendar, or grant the right. */
    private void declare(List<Map<String, Object>> entries) {
        try (CarillonClient client =
                new CarillonClient(properties.clientOptions().withPatience(Duration.ZERO))) {
            for (long wait = FIRST_WAIT_MS; !apply(client, entries); wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
                Thread.sleep(wait);
            }
        } catch (InterruptedException e) {
            LOG.debug("The application stopped before its jobs were declared", e);
        }
    }

    private boolean apply(CarillonClient client, List<Map<String, Object>> annotated) {
        List<Map<String, Object>> entries = new ArrayList<>(annotated);
        try {
            Map<String, Set<String>> spared = Takeovers.harmful(client, entries, properties.source());
            entries.removeIf(entry -> spared.containsKey(String.valueOf(entry.get("name"))));
            ApplyResult result = client.apply(Map.of("jobs", entries), properties.source());
            LOG.info(
                    "Declared jobs: {} created, {} updated, {} unchanged",
                    result.created(),
                    result.updated(),
                    result.unchanged());
            spared.forEach((name, settings) -> LOG.warn(
                    "The job {} is left as it is, since @CarillonJob would remove its {}. Set declare = false, or remove that from the job",
                    name,
                    String.join(" and ", settings)));
            refusal = 0;
            progress = entries.size() + " declared"
                    + (spared.isEmpty() ? "" : "; left as they are: " + String.join(", ", spared.keySet()));
            return true;
        } catch (CarillonException e) {
            // The scheduler knows an entry only by its place in the list, which the application's author never sees.
            String cause = ENTRY.matcher(String.valueOf(e.getMessage())).replaceAll(place -> {
                int index = Integer.parseInt(place.group(1));
                return Matcher.quoteReplacement(
                        index < entries.size()
                                ? "@CarillonJob " + entries.get(index).get("name")
                                : place.group());
            });
            refusal = e.isRefusal() ? e.status() : refusal;
            note((e.isRefusal() ? "refused" : "not declared yet") + ", and will be sent again: " + cause);
            return false;
        }
    }

    private void note(String news) {
        if (!news.equals(progress)) {
            LOG.warn("The jobs are {}", news);
        }
        progress = news;
    }
}
