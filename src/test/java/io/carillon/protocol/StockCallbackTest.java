package io.carillon.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StockCallbackTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "Job Task: 15 is killed."            | FAILED
            Job Task: 15 is killed.              | FAILED
            Cleaned up; Job Task: 15 is killed.  | SUCCEEDED
                                                 | SUCCEEDED
            """)
    void aKillThatIsReportedWithTheCodeOfASuccessIsNoSuccess(String message, RunResult.State state) {
        JsonArray body = JsonArray.of(JsonObject.of("logId", 7, "handleCode", 200, "handleMsg", message));

        assertThat(StockCallback.fromJson(body).results().get(0).state()).isEqualTo(state);
    }
}
