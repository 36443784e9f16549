package io.carillon.engine.recovery;

import io.carillon.core.fire.Trigger;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.ExecutorId;
import io.carillon.input.Words;
import io.carillon.protocol.Recent;
import io.carillon.protocol.RecentReply;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks executors, all at once and for a bounded time, what they lately ran. */
final class Inquiry {
    static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Pattern STEP = Pattern.compile("^flow:(\\d{1,18}):");
    private static final Logger LOG = LoggerFactory.getLogger(Inquiry.class);

    /** A run that an executor accepted. */
    record Ran(Executor executor, RecentReply.Item item) {
        Instant scheduledAt() {
            return Instant.ofEpochMilli(item.scheduledAt());
        }

        /** Another run's end made it. Its trigger is then {@code parent:FIRE} or {@code flow:FLOW_RUN:STEP}. */
        boolean followsAnother() {
            return item.trigger().contains(":");
        }

        Stream<Long> flowRun() {
            return STEP.matcher(item.trigger()).results().map(step -> Long.valueOf(step.group(1)));
        }

        boolean is(Trigger trigger) {
            return Words.of(trigger).equals(item.trigger());
        }
    }

    /** {@code silent} counts those that did not answer in full, or cannot. */
    record Answers(List<Ran> runs, long highestId, Set<ExecutorId> answered, int silent) {}

    private final ExecutorClient client;

    Inquiry(ExecutorClient client) {
        this.client = client;
    }

    static boolean remembers(Executor executor) {
        return executor.speaks(Wire.MEMORY_FEATURE);
    }

    /** Never fails. The pages that came in time count, even if their executor's last did not. */
    Future<Answers> ask(Collection<Executor> executors, Duration within, Duration patience) {
        long until = System.nanoTime() + patience.toNanos();
        List<Ran> runs = new ArrayList<>();
        Set<ExecutorId> answered = new HashSet<>();
        AtomicLong highest = new AtomicLong();
        List<Future<?>> asking = new ArrayList<>();
        for (Executor executor : executors.stream().filter(Inquiry::remembers).toList()) {
            asking.add(pages(executor, new Recent(within.toMillis(), 0), until, page -> {
                        page.runs().forEach(item -> runs.add(new Ran(executor, item)));
                        highest.accumulateAndGet(page.highestId(), Math::max);
                    })
                    .onSuccess(done -> answered.add(executor.id()))
                    .onFailure(failure -> LOG.debug("{} did not say what it ran", executor, failure))
                    .otherwiseEmpty());
        }
        return Future.all(asking)
                .map(done -> new Answers(runs, highest.get(), answered, executors.size() - answered.size()));
    }

    private Future<Void> pages(Executor executor, Recent question, long until, Consumer<RecentReply> take) {
        Duration left = Duration.ofNanos(until - System.nanoTime());
        if (left.toMillis() < 1) {
            return Future.failedFuture("no time is left");
        }
        return client.call(executor, Wire.RECENT, question.toJson(), left)
                .compose(ExecutorClient::accepted)
                .map(reply -> RecentReply.fromJson(reply.fields()))
                .compose(page -> {
                    take.accept(page);
                    List<RecentReply.Item> runs = page.runs();
                    return page.more() && !runs.isEmpty()
                            ? pages(
                                    executor,
                                    new Recent(
                                            question.withinMs(),
                                            runs.get(runs.size() - 1).id()),
                                    until,
                                    take)
                            : Future.succeededFuture();
                });
    }
}
