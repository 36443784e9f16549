package io.carillon.schedule;

import static io.carillon.schedule.Schedules.schedule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.schedule.cron.Cron;
import io.carillon.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PastedCronsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0/60 * * * * ? | 0 * * * * ?
            0 */60 * * * ? | 0 0 * * * ?
            0 0 0/24 * * ? | 0 0 0 * * ?
            0 0 9 ? * Monday-Friday | 0 0 9 ? * MON-FRI
            0 0 9 ? April,july tues,THURS | 0 0 9 ? 4,7 3,5
            0 0 9 ? * FridayL | 0 0 9 ? * 6L
            ０　３０　２，４　＊　＊　？ | 0 30 2,4 * * ?
            "0 0 9, 18 ? * MON–FRI\u200B" | 0 0 9,18 ? * MON-FRI
            0 0 9 * * */1 | 0 0 9 ? * 1-7
            0 0 9 * * MON-FRI/2 | 0 0 9 ? * 2,4,6
            0 0 9 * * FRI#3 | 0 0 9 ? * 6#3
            """)
    void takesWhatHasOneMeaning(String pasted, String plain) {
        assertThat(Cron.of(pasted)).isEqualTo(Cron.of(plain));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 9 * * */2 | "*/2" is ambiguous
            0 0 9 * * MON/2 | "MON/2" is ambiguous
            CRON_TZ=Asia/Tokyo 30 4 * * * | write cron: "30 4 * * *" and zone: Asia/Tokyo
            @every 1h30m | write every: 1h30m
            0 12 * * ? * | write cron: "0 0 12 * * ? *" and zone: UTC
            0/5 8-17 ? * MON-FRI * | write cron: "0 0/5 8-17 ? * MON-FRI *"
            0 9 * * * /usr/bin/backup | write cron: "0 9 * * *"
            0 9 * * 1-5 root run-parts /etc | write cron: "0 9 * * 1-5"
            0 9 * * 1-5 # weekdays | write cron: "0 9 * * 1-5"
            rate(5 minutes) | write every: 5m
            cron(15 10 ? * 6L 2030) | write cron: "0 15 10 ? * 6L 2030" and zone: UTC
            H/15 H(9-17) H * THU | write cron: "*/15 9 1 * THU" and a jitter
            """)
    void saysWhatToWriteInstead(String pasted, String advice) {
        assertThatThrownBy(() -> schedule("cron", pasted)).hasMessageContaining(advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CST | got "CST". That abbreviation may mean Asia/Shanghai, America/Chicago or America/Havana; write the region
            est | America/New_York, America/Panama or Australia/Sydney; write the region
            WST | got "WST"
            Asia/Shangai | did you mean "Asia/Shanghai"?
            """)
    void neverSuggestsAZoneThatIsHoursAway(String zone, String advice) {
        assertThatThrownBy(() -> schedule("cron", "@daily", "zone", zone)).hasMessageEndingWith(advice);
    }

    @Test
    void storedWeekdayStepsKeepTheirDays() throws IOException {
        try (TestDatabase database = TestDatabase.createEmpty()) {
            database.execute("create table calendar (definition jsonb); create table job (spec jsonb)");
            database.execute(
                    "insert into calendar values ('{\"holidays\": [\"2026-10-01\"], \"workingDays\": [\"2027-02-14\"]}')");
            for (String cron : "0 0 9 * * */2|0 0 9 * 1 mon/3 2030|0 0 9 * * MON-FRI/2|0 9 * * */2".split("\\|")) {
                database.execute(
                        "insert into job values (jsonb_build_object('schedule', jsonb_build_object('cron', ?::text)))",
                        cron);
            }
            database.execute(Files.readString(Path.of("sql/V11__calendars.sql")));
            assertThat(database.query("select spec #>> '{schedule,cron}' as cron from job"))
                    .extracting(row -> row.get("cron"))
                    .containsExactlyInAnyOrder(
                            "0 0 9 ? * */2", "0 0 9 ? 1 mon/3 2030", "0 0 9 * * MON-FRI/2", "0 9 * * */2");
            assertThat(database.query("select known_through from calendar")
                            .get(0)
                            .get("known_through"))
                    .hasToString("2027-12-31");
        }
    }
}
