package io.carillon.calendar;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalendarsApiTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        api.createGroup("bank");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void aRefusalOffersTheChoicesThatSettleItAndStoresNothing() {
        String file = "春节,20910208,r\n春节,20910211,w";
        ApiReply asked = api.withHeader("Accept-Language", "zh-CN").post("calendars/asked/import", file);
        assertThat(asked.problem(400, "working")).contains("working=值");
        assertThat(asked.json().getJsonArray("choices")).containsExactly("r", "w");
        JsonObject tried = api.post("calendars/asked/import?working=w&dryRun=true", file)
                .expect(200)
                .json();
        assertThat(tried.getJsonObject("imported").getJsonArray("nowOff")).containsExactly("2091-02-08");
        assertThat(tried.getJsonObject("imported").getJsonArray("nowWorking")).containsExactly("2091-02-11");
        api.get("calendars/asked").expect(404);
    }

    @Test
    void aTradingCalendarKeepsOnlyItsExceptionsAndEndsWhereItDoes() {
        String days = LocalDate.of(2091, 1, 1)
                .datesUntil(LocalDate.of(2091, 3, 1))
                .map(day -> day + ","
                        + (day.getDayOfYear() == 1 || day.getDayOfWeek().getValue() > 5 ? 0 : 1))
                .collect(Collectors.joining("\n", "calendar_date,is_trading_day\n", ""));
        JsonObject saved = api.post("calendars/sse/import", days).expect(200).json();
        assertThat(saved.getJsonArray("holidays")).containsExactly("2091-01-01");
        assertThat(saved.getJsonArray("workingDays")).isEmpty();
        assertThat(saved.getString("knownThrough")).isEqualTo("2091-02-28");
        assertThat(api.post("calendars/sse/import", "2091-10-01").json().getString("knownThrough"))
                .isEqualTo("2091-12-31");
    }

    @Test
    void aSaveOfAnEarlierVersionIsRefused() {
        JsonObject read =
                api.post("calendars", json("name: shared")).expect(201).json();
        api.post("calendars/shared/import?version=1", "2091-01-01").expect(200);
        api.put("calendars/shared", read.put("workingWeek", "mon-sat")).problem(409, "version");
        api.post("calendars/shared/import?version=1", "2091-01-02").problem(409, "version");
        assertThat(api.get("calendars/shared").json().getJsonArray("holidays")).containsExactly("2091-01-01");
    }

    @Test
    void aPreviewMarksTheInstantsBeyondTheCalendar() {
        api.post("calendars", json("name: short, holidays: [2090-10-02]")).expect(201);
        JsonObject preview = api.post(
                        "schedules/preview",
                        json("schedule: {cron: '0 9 * * *', calendar: short}, after: '2090-12-29T00:00:00Z', count: 2"))
                .json();
        assertThat(preview.getJsonArray("next")).containsExactly("2090-12-29T09:00:00Z", "2091-01-01T09:00:00Z");
        assertThat(preview.getJsonArray("beyondCalendar")).containsExactly("2091-01-01T09:00:00Z");
    }

    @Test
    void aCalendarThatRunsOutRaisesAnAlertUntilItIsExtended() {
        LocalDate today = LocalDate.now();
        api.put("calendars/ending", json("completeThrough: " + today.plusDays(40)))
                .expect(200);
        api.createJob("bank", "settle", "handler: echo, schedule: {cron: '0 9 1 1 *', calendar: ending}");
        api.put("calendars/ending", json("completeThrough: " + today.plusDays(35)))
                .expect(200);
        assertThat(openAlerts()).isEmpty();
        api.put("calendars/ending", json("completeThrough: " + today.plusDays(20)))
                .expect(200);
        assertThat(openAlerts())
                .singleElement()
                .asString()
                .contains("\"ending\"", today.plusDays(20).toString(), "settle");
        api.post("calendars/ending/import", today.plusYears(1).toString()).expect(200);
        assertThat(openAlerts()).isEmpty();
    }

    @Test
    void theCommandNamesItsOwnFlagsAndTriesBeforeItSaves(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("days.csv"), "date,t\n2091-02-08,r\n2091-02-11,w");
        assertThat(run(2, file)).contains("--working=VALUE", "--flag-column=none");
        assertThat(run(0, file, "--working=w", "--dry-run"))
                .contains("New days off (1): 2091-02-08", "Nothing was saved");
        api.get("calendars/typed").expect(404);
        assertThat(run(0, file, "--working=w")).contains("New working days (1): 2091-02-11", "Saved");
        assertThat(api.get("calendars/typed").json().getJsonArray("workingDays"))
                .containsExactly("2091-02-11");
    }

    private static String run(int exit, Path file, String... flags) {
        try (var command = CarillonProcess.command("calendars", "import", "typed", file.toString(), "--url", node.url())
                .args(flags)
                .env("CARILLON_TOKEN", TestNode.ADMIN_TOKEN)
                .start()) {
            assertThat(command.awaitExit()).as(command::output).isEqualTo(exit);
            return command.output();
        }
    }

    private static List<String> openAlerts() {
        return node
                .database()
                .query("select reason from alert where kind = 'calendar' and resolved_at is null")
                .stream()
                .map(row -> (String) row.get("reason"))
                .toList();
    }
}
