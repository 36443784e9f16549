package io.carillon.schedule;

import static io.carillon.schedule.Schedules.timetable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class CronCasesTest {
    @ParameterizedTest(name = "{4}: {0}")
    @CsvFileSource(
            resources = "/cron-cases.tsv",
            delimiter = '\t',
            numLinesToSkip = 1,
            ignoreLeadingAndTrailingWhitespace = false)
    void followsThePolicyTable(String cron, String zone, Instant after, String next, String why) {
        if ("INVALID".equals(next)) {
            assertThatThrownBy(() -> timetable(null, "cron", cron, "zone", zone))
                    .isInstanceOf(InvalidInput.class)
                    .hasMessageStartingWith("schedule.cron: ");
            return;
        }
        List<Instant> expected = next == null
                ? List.of()
                : Arrays.stream(next.split(" ")).map(Instant::parse).toList();
        assertThat(timetable(null, "cron", cron, "zone", zone).preview(after, 5))
                .as(cron + ": " + why)
                .isEqualTo(expected);
    }
}
