package io.carillon.spring.impl;

import io.carillon.executor.RunContext;
import io.carillon.executor.RunFailure;
import io.carillon.spring.CarillonJob;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/** An application's bean, with a job of each kind of signature. */
class Billing {
    enum Region {
        NORTH
    }

    record Order(Region region, int rows) {}

    @CarillonJob(
            cron = "${cron:0 30 2 ? * MON-FRI}",
            zone = "Asia/Shanghai",
            retries = "${retries:2}",
            timeout = "5m",
            shards = "2",
            resources = "${resource:}",
            priority = "9",
            taskConcurrency = "50",
            tasksPerSecond = "${rate:200}",
            param = "${db:main} ${businessDate-1:yyyyMMdd} $${flowParam} ${message:cut-off} ${message.text:hi}")
    void nightly() {}

    @CarillonJob(name = "settle", cron = "-", zone = "Asia/Shanghai")
    private List<Order> settle(RunContext run, List<Order> orders) {
        LoggerFactory.getLogger(Billing.class).warn("{} orders for {}", orders.size(), run.jobName());
        return orders.subList(1, 2);
    }

    @CarillonJob
    Mono<String> region(Region region) {
        return Mono.fromSupplier(() -> "in " + region);
    }

    @CarillonJob
    CompletableFuture<String> later(String text) {
        return CompletableFuture.supplyAsync(() -> {
            throw new RunFailure(text);
        });
    }

    @CarillonJob(declare = false)
    void undeclared() {}

    @CarillonJob(declare = false)
    Optional<String> optional(Optional<Region> region) {
        return region.map(Region::name);
    }

    @CarillonJob(declare = false)
    Object unwritable() {
        return new Object();
    }
}
