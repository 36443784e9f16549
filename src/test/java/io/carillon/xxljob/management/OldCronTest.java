package io.carillon.xxljob.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timing;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each meaning is what the admins of XXL-JOB 2.4.2 and 3.3.2 gave as the cron's next times. */
class OldCronTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 */0 * * ?               | 0 0 * * * ?
            0 0/0 * * * ?               | 0 0 * * * ?
            0 /0 * * * ?                | 0 * * * * ?
            0 5-10/0 * * * ?            | 0 5 * * * ?
            0 10-50/90 * * * ?          | 0 10 * * * ?
            0 0 0 ? * Monday-Friday     | 0 0 0 ? * MON
            0 0 0 ? * MON-Friday        | 0 0 0 ? * MON-FRI
            0 0 0 ? * Friday#2          | 0 0 0 ? * FRI
            0 0 0 ? * MON-FRI/2         | 0 0 0 ? * MON-FRI
            0 0 0 1 JAN/3 ?             | 0 0 0 1 JAN ?
            0 0 ,1,,2, * * ?            | 0 0 1,2 * * ?
            0 0 1，2 * * ?              | 0 0 1 * * ?
            0 0 1-3-5 * * ?             | 0 0 1-3 * * ?
            0 0 *-5 * * ?*              | 0 0 * * * ?
            0 0 0 1C * ?                | 0 0 0 1 * ?
            0 0 0 ? * 2-6L              | 0 0 0 ? * 2-6
            0 0 0 * * ? * extra         | 0 0 0 * * ? *
            0 0 0 1 1 ? 2028/0          | 0 0 0 1 1 ? 2028
            0 0 0 1 1 ? 2028-2999       | 0 0 0 1 1 ? 2028-2199
            0 0 0 1 1 ? 0/1             | 0 0 0 1 1 ? 1970-2199
            0 0 0 1 1 ? 9999            | 0 0 0 1 1 ? 1970
            0 0/5 9-17/2 ? jan-mar fri#2 | 0 0/5 9-17/2 ? jan-mar fri#2
            */5 /2 0 L-3 * ? 2028/2     | */5 /2 0 L-3 * ? 2028/2
            0 0 0 15W * ?               | 0 0 0 15W * ?
            0 0 0 ? * 6L                | 0 0 0 ? * 6L
            """)
    void aCronIsRewrittenToWhatXxlJobReadsInIt(String cron, String meaning) {
        assertThat(OldCron.meaning(cron)).isEqualTo(meaning);
        assertThat(OldCron.meaning(read(meaning))).isEqualTo(meaning);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 0/61 * * * ?",
                "0 0 1- * * ?",
                "0 0 1/ * * ?",
                "0 0 1/3x * * ?",
                "0 0 1/2/3 * * ?",
                "0 0 , * * ?"
            })
    void whatXxlJobRefusesStaysRefused(String cron) {
        assertThatThrownBy(() -> read(OldCron.meaning(cron))).isInstanceOf(InvalidInput.class);
    }

    private static String read(String cron) {
        return ((Timing.ByCron) Schedule.read(Value.of(Map.of("cron", cron)), ZoneOffset.UTC)
                        .timing())
                .expression();
    }
}
