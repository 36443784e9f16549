package io.carillon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.calendar.file.CalendarFile;
import io.carillon.calendar.file.ImportOptions;
import io.carillon.calendar.file.ImportQuestion;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.Placeholders;
import io.carillon.input.Durations;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Report;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.StockCallback;
import io.carillon.protocol.StockRun;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each parser gets good inputs with random damage, and must give a result or a refusal. {@code -Drounds} and {@code -Dseed} go further. */
class MutatedInputTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 500);
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
    private static final List<String> PIECES = List.of(
            "0 1 7 31 60 -1 2147483648 99999999999999999999 + - * ? / , # L W : . ; = T Z ${ } ' \" \\ \n \0 \ud83d ٣ ０ 年 MON DEC"
                    .split(" "));
    private static final List<Object> VALUES = Arrays.asList(
            null, true, -1, 0, Long.MAX_VALUE, Long.MIN_VALUE, 1.5, 1e300, "", List.of(), Map.of(), List.of(List.of()));

    @TestFactory
    Stream<DynamicTest> eachInputIsReadOrRefused() {
        return Stream.of(
                text(
                        "cron",
                        cron -> schedule(Map.of("cron", cron)),
                        "0 0/5 9-17 ? JAN-MAR FRI#2 2028/2",
                        "30 14 L-3 * *",
                        "0 0 0 15W * ?",
                        "@daily",
                        "@every 1h30m",
                        "cron(0 12 * * ? *)",
                        "CRON_TZ=UTC H 4 * * 1-5"),
                text("duration", Durations::parse, "1d2h3m4s5ms", "500ms"),
                text("instant", at -> Value.of(at).instant().toEpochMilli(), "2027-03-01T02:30:00.123+08:00"),
                text("date", day -> Value.of(day).date(), "2027-03-01"),
                text("zone", zone -> Value.of(zone).zone(), "Asia/Shanghai", "+08:00", "CST"),
                text(
                        "placeholders",
                        MutatedInputTest::fill,
                        "${businessDate-1:yyyyMMdd} $${x} ${message:a}",
                        "${scheduledAt+3:HH'h'[mm]ppZ}"),
                text(
                        "calendar",
                        file -> CalendarFile.read(file.getBytes(UTF_8), ImportOptions.read(Value.of(Map.of()))),
                        "date,holiday\n2027-01-01,New Year\n\"2027/5/1\",Labour Day\n",
                        "2027年10月1日-10月7日\n2027-10-09 补班\n",
                        "{\"days\": [{\"name\": \"a\", \"date\": \"2027-01-01\", \"isOffDay\": true}]}",
                        """
                        BEGIN:VCALENDAR
                        X-WR-CALNAME:Holidays
                        BEGIN:VEVENT
                        UID:1
                        DTSTART;VALUE=DATE:20270101
                        DURATION:P2D
                        RRULE:FREQ=YEARLY;BYMONTH=1;BYDAY=1MO;COUNT=3
                        EXDATE;VALUE=DATE:20280103
                        SUMMARY:Holiday
                        END:VEVENT
                        END:VCALENDAR
                        """),
                json(
                        "schedule",
                        MutatedInputTest::schedule,
                        "{'every': '90s', 'jitter': '5s', 'start': '2027-01-01T00:00:00Z', 'end': '2028-01-01T00:00:00Z'}",
                        "{'at': '2027-03-01T02:30:00Z'}",
                        "{'delay': '1h'}"),
                json("job", job -> JobSpec.read(Value.of(job), ZoneOffset.UTC), """
                        {'handler': 'http', 'param': 'https://u:p@a.test/?x=${secret:A}', 'shards': 3, 'labels': {'zone': 'east'},
                         'timeout': '1m', 'retry': {'max': 3, 'backoff': '1s'}, 'alerts': {'emails': ['a@b.test'], 'deadline': '1h'}}"""),
                json("runs", body -> RunBatch.fromJson(new JsonObject(body)), """
                        {'instance': 'i', 'sentAt': 1, 'runs': [{'id': 1, 'route': 1, 'fireId': 1, 'jobId': 2, 'job': 'j', 'handler': 'h',
                         'param': 'p', 'scheduledAt': 5, 'attempt': 1, 'businessDate': '2027-01-31', 'inputs': {'a': 'b'}}]}"""),
                json("report", body -> Report.fromJson(new JsonObject(body)), """
                        {'results': [{'id': 1, 'state': 'failed', 'message': 'm', 'startedAt': 1, 'endedAt': 2, 'log': 'l'}],
                         'updates': [{'id': 2, 'startedAt': 1, 'progress': 5}], 'returned': [{'id': 3, 'route': 1}]}"""),
                json("registration", body -> Registration.fromJson(new JsonObject(body)), """
                        {'registryGroup': 'EXECUTOR', 'registryKey': 'g', 'registryValue': 'http://a.test:9999/', 'instance': 'i',
                         'handlers': ['h'], 'labels': {'a': 'b'}}"""),
                json("stock run", body -> StockRun.fromJson(new JsonObject(body)), """
                        {'jobId': 1, 'executorHandler': 'h', 'executorParams': 'p', 'executorBlockStrategy': 'COVER_EARLY',
                         'executorTimeout': 2, 'logId': 3, 'logDateTime': 4, 'glueType': 'BEAN', 'broadcastIndex': 0, 'broadcastTotal': 1}"""),
                json(
                        "stock callback",
                        body -> StockCallback.fromJson(new JsonObject(body)),
                        "{'callbackList': [{'logId': 7, 'logDateTime': 1, 'handleCode': 502, 'handleMsg': 'why'}]}"));
    }

    private static void schedule(Map<String, Object> fields) {
        Schedule schedule = Schedule.read(Value.of(fields), ZoneOffset.UTC);
        schedule.describe(Locale.ENGLISH);
        schedule.describe(Locale.CHINESE);
        Instant next = Timetable.of(schedule, NOW, 1, null).next(NOW);
        assertThat(next == null || next.isAfter(NOW)).isTrue();
        assertThat(Schedule.read(Value.of(schedule.toMap()), ZoneOffset.UTC).toMap())
                .isEqualTo(schedule.toMap());
    }

    private static void fill(String param) {
        Placeholders.check(param);
        new Placeholders(LocalDate.of(2027, 1, 1), NOW.atZone(ZoneOffset.UTC), "", Map.of())
                .fill(param, JobSpec.MAX_PARAM);
    }

    private static DynamicTest text(String name, Consumer<String> parser, String... samples) {
        return test(name, input -> parser.accept((String) input), List.of(samples));
    }

    @SuppressWarnings("unchecked")
    private static DynamicTest json(String name, Consumer<Map<String, Object>> parser, String... samples) {
        return test(
                name,
                input -> parser.accept((Map<String, Object>) input),
                Stream.of(samples)
                        .map(sample -> Json.decodeValue(sample.replace('\'', '"'), Map.class))
                        .toList());
    }

    private static DynamicTest test(String name, Consumer<Object> parser, List<?> samples) {
        return DynamicTest.dynamicTest(name, () -> {
            parser.accept(samples.get(0));
            Random random = new Random(Long.getLong("seed", 1));
            for (int round = 0; round < ROUNDS; round++) {
                Object input = pick(samples, random);
                for (int changes = random.nextInt(3); changes >= 0; changes--) {
                    input = damage(input, random);
                }
                try {
                    parser.accept(input);
                } catch (InvalidInput | ImportQuestion refused) {
                    assertThat(refused.getMessage())
                            .as("%s", input)
                            .isNotBlank()
                            .hasSizeLessThan(2000);
                } catch (RuntimeException | AssertionError fault) {
                    throw new AssertionError(Json.encode(input), fault);
                }
            }
        });
    }

    private static Object damage(Object input, Random random) {
        if (input instanceof String text) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(4));
            String piece = random.nextInt(4) == 0 ? text.substring(from, to) : pick(PIECES, random);
            return text.substring(0, from)
                    + piece.repeat(random.nextInt(50) == 0 ? 5000 : random.nextInt(3))
                    + text.substring(to);
        }
        if (input instanceof Map<?, ?> fields && !fields.isEmpty()) {
            Map<Object, Object> copy = new LinkedHashMap<>(fields);
            Object key = pick(List.copyOf(copy.keySet()), random);
            copy.put(key, random.nextInt(4) == 0 ? pick(VALUES, random) : damage(copy.get(key), random));
            return copy;
        }
        if (input instanceof List<?> items && !items.isEmpty()) {
            List<Object> copy = new ArrayList<>(items);
            copy.set(0, random.nextInt(4) == 0 ? pick(VALUES, random) : damage(copy.get(0), random));
            return copy;
        }
        return pick(VALUES, random);
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
