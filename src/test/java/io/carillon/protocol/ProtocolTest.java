package io.carillon.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.input.Value;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ProtocolTest {
    private static final RunRequest FULL = new RunRequest(
            1L << 40,
            2,
            9,
            7,
            "settle",
            null,
            new Script("python2", "print 1", 5),
            "p\"\n结😀${secret:a.b} ${secret:C}",
            1000,
            3,
            1,
            4,
            1500,
            "eod",
            LocalDate.of(2027, 1, 31),
            Map.of("load", "ok"),
            "manual",
            List.of(6),
            "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01",
            9);

    private static JsonObject wire(JsonObject json) {
        return json.put("addedLater", JsonArray.of(1)).toBuffer().toJsonObject();
    }

    @Test
    void messagesSurviveTheWireAndUnknownFields() {
        RunBatch batch = new RunBatch("i", 5, List.of(FULL));
        Report report = new Report(
                List.of(new RunResult(1, RunResult.State.TIMED_OUT, "m", 1, 2, "l")),
                List.of(new RunUpdate(2, true, 1, 0, "n")),
                List.of(new RunRef(3, 1)));
        Registration registration = new Registration(
                "g", "http://a.test/", "i", List.of("batch"), List.of("h"), List.of("shell"), true, true);

        assertThat(RunBatch.fromJson(wire(batch.toJson()))).isEqualTo(batch);
        assertThat(Report.fromJson(wire(report.toJson()))).isEqualTo(report);
        assertThat(Registration.fromJson(wire(registration.toJson()))).isEqualTo(registration);
        assertThat(FULL.weight()).isGreaterThan(FULL.toJson().toBuffer().length());
    }

    @Test
    void aStockRunNamesItsGlueTypeAndRoundsItsTimeoutUp() {
        JsonObject json = wire(new StockRun(FULL, StockRun.Block.COVER_EARLY).toJson());

        assertThat(json.getMap()).containsEntry("glueType", "GLUE_PYTHON2").containsEntry("executorTimeout", 2);
        assertThat(StockRun.fromJson(json).run().script()).isEqualTo(FULL.script());
    }

    @Test
    void everyGenerationOfCallbackReadsTheSame() {
        List<RunResult> expected = List.of(new RunResult(7, RunResult.State.TIMED_OUT, "why", 0, 0, null));

        assertThat(List.of(
                        "[{\"logId\":7,\"logDateTim\":1,\"executeResult\":{\"code\":502,\"msg\":\"why\"}}]",
                        "[{\"logId\":7,\"logDateTim\":1,\"handleCode\":502,\"handleMsg\":\"why\"}]",
                        "{\"callbackList\":[{\"logId\":7,\"logDateTime\":1,\"handleCode\":502,\"handleMsg\":\"why\"}]}",
                        new StockCallback(expected).toJson().encode()))
                .allSatisfy(body -> assertThat(
                                StockCallback.fromJson(Json.decodeValue(body)).results())
                        .isEqualTo(expected));
    }

    @Property(tries = 300, seed = "1")
    void anyTextBecomesStorableAndWeighsNoLessThanItsJson(
            @ForAll long seed, @ForAll @IntRange(min = 3, max = 40) int length) {
        List<String> pieces = List.of("a", "\0", "\\", "结", "😀", "\ud83d", "\ude00", "\n");
        String text = new Random(seed)
                .ints(25, 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());

        for (String stored : List.of(Messages.cut(text, length), Messages.tail(text, length))) {
            assertThat(Value.of(stored).text(length)).isEqualTo(Messages.storable(stored));
            assertThat(Messages.weight(stored) + 4)
                    .isGreaterThanOrEqualTo(JsonArray.of(stored).toBuffer().length());
        }
    }
}
