package io.carillon.limits;

import static io.carillon.limits.SmallHeaps.many;
import static io.carillon.limits.SmallHeaps.text;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Jobs, job files, calendars and flows, at and past their limits. */
class DefinitionLimitsIT {
    private static final int MB = 1 << 20;
    private static final LocalDate FIRST_DAY = LocalDate.of(1980, 1, 1);

    @RegisterExtension
    final SmallHeaps small = new SmallHeaps();

    @Test
    void eachBodyIsRefusedPastItsSizeDepthOrNumberOfTokens() {
        Map.of("jobs", 18 * MB, "apply", 18 * MB, "calendars/c/import", 12 * MB, "flows", 4 * MB, "groups", MB)
                .forEach((path, most) ->
                        small.api().post(path, new byte[most + 1]).problem(413, null));
        assertThat(small.api().post("jobs", "[".repeat(33)).problem(400, null)).contains("nesting");
        assertThat(small.api().post("jobs", "[" + "{},".repeat(5 * MB) + "{}]").problem(400, null))
                .contains("2000000");
        small.api().post("jobs", "[" + "{\"a\":{}},".repeat(399_000) + "{}]").expect(400);
    }

    @Test
    void tenThousandJobsInTheLargestBodyAreCreatedAndActedOn() {
        small.api().createGroup("many");
        String param = text(540);
        List<Map<String, String>> jobs =
                many(10_001, i -> Map.of("group", "many", "name", "j" + i, "handler", "echo", "param", param));

        assertThat(small.api().post("jobs", jobs).problem(400, null)).contains("at most 10000");
        small.api().post("jobs", jobs.subList(0, 10_000)).expect(201);
        assertThat(small.api()
                        .post("jobs/bulk", json("action: pause, filter: {group: many}"))
                        .json()
                        .getInteger("changed"))
                .isEqualTo(10_000);
        small.api().post("jobs", jobs.get(10_000)).expect(201);
        small.api()
                .post("jobs/bulk", json("action: resume, filter: {group: many}"))
                .problem(400, "filter");
    }

    @Test
    void aFileOfTwentyThousandJobsIsAppliedAndExported() {
        small.api().createGroup("filed");
        String job = "- {group: filed, name: j%d, handler: echo, param: " + text(250) + "}\n";
        String file = "jobs:\n" + String.join("", many(20_000, job::formatted));

        assertThat(apply(file + job.formatted(20_000)).expect(400).text()).contains("at most 20000");
        apply(file).expect(200);
        assertThat(small.api().get("export?group=filed").expect(200).text().contains("j19999"))
                .isTrue();
    }

    @Test
    void aFileWithTooManyValuesOrGroupsIsRefused() {
        assertThat(apply("jobs: [" + "a,".repeat(600_000) + "]").expect(400).text())
                .contains("too large");
        assertThat(apply("jobs: " + "[".repeat(40) + "]".repeat(40)).expect(400).text())
                .contains("32");
        assertThat(apply("groups:\n" + String.join("", many(1001, "- name: g%d\n"::formatted)))
                        .expect(400)
                        .text())
                .contains("at most 1000");
    }

    @Test
    void aCalendarTakesTwentyThousandDatesOfEachKind() {
        List<String> dates = many(40_001, i -> FIRST_DAY.plusDays(i).toString());

        small.api()
                .post("calendars", Map.of("name", "full", "holidays", dates.subList(0, 20_001)))
                .problem(400, "holidays");
        small.api()
                .post(
                        "calendars",
                        Map.of(
                                "name",
                                "full",
                                "holidays",
                                dates.subList(0, 20_000),
                                "workingDays",
                                dates.subList(20_000, 40_000)))
                .expect(201);
    }

    @Test
    void aCalendarFileTakesFourMillionCharactersAndTwentyThousandDates() {
        String name = text(187);
        List<String> lines = many(20_001, i -> FIRST_DAY.plusDays(i).toString());
        String event = "BEGIN:VEVENT\nUID:%1$s\nDTSTART;VALUE=DATE:%1$s\nRRULE:FREQ=YEARLY;COUNT=2\nEND:VEVENT\n";
        List<String> rules =
                many(1001, i -> event.formatted(FIRST_DAY.plusDays(i).format(DateTimeFormatter.BASIC_ISO_DATE)));

        assertThat(load(String.join("," + name + "\n", lines.subList(0, 20_000)))
                        .status())
                .isLessThan(300);
        assertThat(load(String.join("\n", lines)).expect(400).text()).containsPattern("20,?000");
        load("\n".repeat(4_000_001)).expect(400);
        load("a\n".repeat(2_000_000)).expect(400);
        assertThat(load(iCalendar(rules.subList(0, 1000))).status()).isLessThan(300);
        assertThat(load(iCalendar(rules)).expect(400).text()).containsPattern("1,?000");
    }

    @Test
    void aFlowOfTheMostStepsAndLinksRuns() {
        small.createJob("step", json("handler: echo, overlap: allow"));
        List<String> firstTen = many(10, i -> "s" + i);
        List<Map<String, Object>> steps =
                many(5001, i -> Map.of("name", "s" + i, "job", "step", "after", i < 10 ? List.of() : firstTen));

        small.api()
                .post("flows", Map.of("group", "g", "name", "wide", "steps", steps))
                .problem(400, "steps");
        long flow = small.api()
                .post("flows", Map.of("group", "g", "name", "wide", "steps", steps.subList(0, 5000)))
                .expect(201)
                .id();
        small.api()
                .post("flows/" + flow + "/trigger", Map.of("param", text(4001)))
                .problem(400, "param");
        long run = small.api()
                .post("flows/" + flow + "/trigger", Map.of("param", text(4000)))
                .expect(202)
                .json()
                .getLong("flowRunId");
        assertSucceeds(flow, run);
    }

    @Test
    void aFlowOfTheMostShardsPassesOnTheLongestMessage() {
        small.createJob("talk", json("handler: echo, shards: 1000").put("param", text(15_000)));
        small.createJob("listen", json("handler: echo, shards: 1000, overlap: allow"));
        List<Map<String, Object>> steps = many(
                21,
                i -> Map.of(
                        "name",
                        "s" + i,
                        "job",
                        i == 0 ? "talk" : "listen",
                        "after",
                        i == 0 ? List.of() : List.of("s0")));

        assertThat(small.api()
                        .post("flows", Map.of("group", "g", "name", "sharded", "steps", steps))
                        .problem(400, "steps"))
                .containsPattern("20,?000");
        long flow = small.api()
                .post("flows", Map.of("group", "g", "name", "sharded", "steps", steps.subList(0, 20)))
                .expect(201)
                .id();
        long run = small.api()
                .post("flows/" + flow + "/trigger")
                .expect(202)
                .json()
                .getLong("flowRunId");
        assertSucceeds(flow, run);
    }

    @Test
    void tooManyAlertRecipientsAndOverlongCredentialsAreRefused() {
        for (String field : List.of("emails", "channels")) {
            Map<String, Object> job = Map.of(
                    "group",
                    "g",
                    "name",
                    "loud",
                    "handler",
                    "echo",
                    "alerts",
                    Map.of(field, many(51, i -> "a" + i + "@example.com")));
            assertThat(small.api().post("jobs", job).problem(400, "alerts." + field))
                    .contains("50");
        }
        small.api().post("users", Map.of("name", "u", "password", text(1001))).problem(400, "password");
        small.api()
                .post("users", Map.of("name", "u".repeat(101), "password", text(1000)))
                .problem(400, "name");
    }

    private void assertSucceeds(long flow, long run) {
        ApiClient.await(() -> small.database().number("select count(*) from run where job_id = ?", flow), n -> n == 1);
        assertThat(small.api().get("flow-runs/" + run).json().getString("state"))
                .isEqualTo("succeeded");
    }

    private ApiReply apply(String yaml) {
        return small.api().withHeader("Content-Type", "application/yaml").post("apply", yaml);
    }

    private ApiReply load(String file) {
        return small.api()
                .withHeader("Content-Type", "text/plain")
                .post("calendars/loaded/import?mode=replace&list=days_off", file);
    }

    private static String iCalendar(List<String> events) {
        return "BEGIN:VCALENDAR\nVERSION:2.0\n" + String.join("", events) + "END:VCALENDAR\n";
    }
}
