package io.carillon.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import io.carillon.protocol.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulationTest {
    private static final int SEEDS = 2000;

    @BeforeAll
    static void hush() {
        Simulate.logAt(Level.OFF);
    }

    @AfterAll
    static void speak() {
        Simulate.logAt(null);
    }

    @Test
    void thePromisesHoldUnderEveryKindOfFault() {
        Set<String> happened = new HashSet<>();
        LongStream.range(0, SEEDS)
                .forEach(seed -> happened.addAll(Simulation.run(seed, null).keySet()));
        assertThat(happened)
                .contains(
                        "request lost",
                        "request late",
                        "request repeated",
                        "reply lost",
                        "connection refused",
                        "413",
                        "run refused")
                .contains(
                        "node evicted early",
                        "transaction failed",
                        "commit unheard",
                        "database down",
                        "database went back")
                .contains(
                        "node killed", "node frozen", "node cut off", "node evicted", "adopted in part", "adopted more")
                .contains("executor killed", "executor frozen", "handed back", "withdrawn", "kill", "hold", "retried")
                .contains(Wire.RECALL, Wire.ASK, Wire.STOP, Wire.KILL, Wire.IDLE_BEAT, Wire.LOG, "sender seen gone")
                .contains("permitted", "permits given back", "maintenance planned", Wire.HAND_BACK)
                .contains("stored as skipped", "stored as cancelled", "stored as killed", "stored as lost");
    }

    /** Orders of events too rare for the first seeds. A change to what the simulation draws needs new seeds for them. */
    @ParameterizedTest(name = "{1}")
    @CsvSource({
        "258809, a run in line for a resource ends and its owner is not told",
        "95265, a stop overtakes word that its run was written ahead",
        "176850, a stop overtakes word that its shard was spread",
        "428505, a run fails before its owner has taken it in",
        "620444, a takeover has room for only one of two retries"
    })
    void thePromisesHoldInRareRaces(long seed, String race) {
        assertThat(Simulation.run(seed, null)).as(race).containsKey("started");
    }

    @Test
    void aSeedReplaysExactly() {
        LongStream.range(0, 30)
                .forEach(seed -> assertThat(trace(seed)).isNotEmpty().isEqualTo(trace(seed)));
    }

    private static List<String> trace(long seed) {
        List<String> lines = new ArrayList<>();
        Simulation.run(seed, lines::add);
        return lines;
    }
}
