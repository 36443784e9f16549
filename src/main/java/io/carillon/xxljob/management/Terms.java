package io.carillon.xxljob.management;

import io.carillon.core.job.Misfire;
import io.carillon.core.job.Overlap;
import io.carillon.core.job.Route;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.protocol.StockRun.Block;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** XXL-JOB's name for each policy. Where it has none, the nearest stands in. */
final class Terms {
    private Terms() {}

    static String route(Route route) {
        return switch (route) {
            case FIRST, LAST, RANDOM, CONSISTENT_HASH, FAILOVER, BUSYOVER -> route.name();
            case ROUND_ROBIN -> "ROUND";
            case LFU -> "LEAST_FREQUENTLY_USED";
            case LRU -> "LEAST_RECENTLY_USED";
            case BROADCAST -> "SHARDING_BROADCAST";
        };
    }

    static String block(Overlap.Policy policy) {
        return switch (policy) {
            case QUEUE, ALLOW -> Block.SERIAL_EXECUTION.name();
            case SKIP -> Block.DISCARD_LATER.name();
            case REPLACE -> Block.COVER_EARLY.name();
        };
    }

    static String misfire(Misfire.Policy policy) {
        return policy == Misfire.Policy.SKIP ? "DO_NOTHING" : "FIRE_ONCE_NOW";
    }

    /** Our word for the first of the constants that XXL-JOB would call by the given name. */
    static <E extends Enum<E>> String read(Value name, E[] constants, Function<E, String> term) {
        String given = name.or("", value -> value.text(255).strip());
        List<String> known = Arrays.stream(constants).map(term).distinct().toList();
        return Arrays.stream(constants)
                .filter(constant -> term.apply(constant).equals(given))
                .findFirst()
                .map(Words::of)
                .orElseThrow(() -> name.expected(Phrase.either(known)));
    }
}
