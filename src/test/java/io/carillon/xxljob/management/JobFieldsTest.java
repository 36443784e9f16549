package io.carillon.xxljob.management;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.job.JobSpec;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class JobFieldsTest {

    private static final Map<String, List<String>> CHOICES = new TreeMap<>(Map.of(
            "executorRouteStrategy",
                    List.of(
                            "FIRST",
                            "LAST",
                            "ROUND",
                            "RANDOM",
                            "CONSISTENT_HASH",
                            "LEAST_FREQUENTLY_USED",
                            "LEAST_RECENTLY_USED",
                            "FAILOVER",
                            "BUSYOVER",
                            "SHARDING_BROADCAST"),
            "executorBlockStrategy", List.of("SERIAL_EXECUTION", "DISCARD_LATER", "COVER_EARLY"),
            "misfireStrategy", List.of("DO_NOTHING", "FIRE_ONCE_NOW"),
            "executorTimeout", List.of("0", "1", "86400"),
            "executorFailRetryCount", List.of("0", "3"),
            "executorParam", List.of("", " a\n", "结算"),
            "alarmEmail", List.of("", "a@example.com,b@example.com"),
            "executorHandler", List.of("settle", "report"),
            "author", List.of("", "li")));
    private static final List<List<String>> SCHEDULES = List.of(
            List.of("NONE", ""),
            List.of("CRON", "0 0 0 L * ? *"),
            List.of("CRON", "0/5 * * * * ?"),
            List.of("FIX_RATE", "90"));

    @Property(tries = 300, seed = "9")
    void aJobIsShownAsItWasLastSaved(@ForAll Random random) {
        Map<String, Untyped> first = form(random);
        Map<String, Untyped> second = form(random);

        var adjustments = new Adjustments(ZoneId.of("Asia/Shanghai"), Instant.EPOCH);
        JobSpec added = JobFields.spec(Value.of(first), adjustments);
        JobSpec updated = JobFields.updated(added, false, Value.of(second), adjustments);

        first.forEach((field, value) ->
                assertThat(JobFields.of(added).get(field)).as(field).hasToString(value.text()));
        second.forEach((field, value) ->
                assertThat(JobFields.of(updated).get(field)).as(field).hasToString(value.text()));
        assertThat(JobFields.updated(updated, false, Value.of(second), adjustments))
                .isEqualTo(updated);
        assertThat(adjustments.made()).isEmpty();
    }

    private static Map<String, Untyped> form(Random random) {
        List<String> schedule = SCHEDULES.get(random.nextInt(SCHEDULES.size()));
        Map<String, Untyped> form = new TreeMap<>(Map.of(
                "glueType",
                new Untyped("BEAN"),
                "scheduleType",
                new Untyped(schedule.get(0)),
                "scheduleConf",
                new Untyped(schedule.get(1))));
        CHOICES.forEach((field, values) -> form.put(field, new Untyped(values.get(random.nextInt(values.size())))));
        return form;
    }
}
