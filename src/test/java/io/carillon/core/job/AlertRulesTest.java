package io.carillon.core.job;

import static io.carillon.testing.Samples.T0;
import static io.carillon.testing.Samples.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.alert.channel.AlertChannel;
import io.carillon.input.Value;
import io.carillon.schedule.Timetable;
import io.carillon.testing.Samples;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertRulesTest {
    private static final String SMTP = "{'name': 'm', 'type': 'email', 'from': 'a@b.c', 'username': 'u', ";

    @Test
    void onlyTheGivenFieldsAreStoredSoThatTheRestIsTheGroups() {
        AlertRules rules = AlertRules.read(json("{'channels': [], 'events': ['too_long'], 'deadline': '90m'}"));
        assertThat(rules.toMap()).containsOnlyKeys("channels", "events", "deadline");
        assertThat(AlertRules.read(Value.of(rules.toMap()))).isEqualTo(rules);
    }

    @Test
    void aMissedDeadlineNamesItsFireInTheSchedulesZone() {
        Timetable nightly = Samples.job(1, "'schedule': {'cron': '30 2 * * *', 'zone': 'Asia/Shanghai'}")
                .timetable();
        assertThat(AlertRules.read(json("{'deadline': '1h'}"))
                        .nextDue(nightly, Instant.parse("2027-03-05T03:00:00Z"), Instant.EPOCH)
                        .reason()
                        .toString())
                .endsWith("due at 2027-03-06T02:30:00+08:00");
    }

    @Test
    void aDeadlineFollowsTheScheduleOverAWeekend() {
        Timetable weekdays =
                Samples.job(1, "'schedule': {'cron': '30 2 * * MON-FRI'}").timetable();
        AlertRules rules = AlertRules.read(json("{'deadline': '3h30m'}"));
        Instant friday = Instant.parse("2027-03-05T03:00:00Z");
        Instant monday = Instant.parse("2027-03-08T06:00:00Z");

        assertThat(rules.nextDue(weekdays, friday, Instant.EPOCH).at()).isEqualTo(monday);
        assertThat(rules.nextDue(weekdays, friday, monday).at()).isEqualTo("2027-03-09T06:00:00Z");
        assertThat(rules.nextDue(null, friday, Instant.EPOCH)).isNull();
    }

    @Test
    void successEveryNeedsNoSchedule() {
        AlertRules rules = AlertRules.read(json("{'successEvery': '26h'}"));
        assertThat(rules.nextDue(null, T0, Instant.EPOCH).at()).isEqualTo("2027-03-02T02:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'emails': ['a@b.c, d@e.f']} | emails[0]: expected one e-mail address
            {'events': ['failed']}       | events[0]: expected failure, misfire
            {'deadline': '06:00'}        | deadline: expected a duration
            {'channel': ['ops']}         | did you mean "channels"?
            """)
    void mistakesNameTheirField(String rules, String error) {
        assertThatThrownBy(() -> AlertRules.read(json(rules))).hasMessageContaining(error);
    }

    @Test
    void aStoredPasswordIsKeptOnlyForTheSameServer() {
        AlertChannel before = AlertChannel.read(json(SMTP + "'host': 'one', 'password': 'hunter22'}"), null);

        assertThat(AlertChannel.read(json(SMTP + "'host': 'one'}"), before)).isEqualTo(before);
        assertThatThrownBy(() -> AlertChannel.read(json(SMTP + "'host': 'two'}"), before))
                .hasMessageStartingWith("password: required");
        assertThat(before + " " + before.shown()).doesNotContain("hunter22");
    }

    @Test
    void aRefusedUrlIsNotQuoted() {
        assertThatThrownBy(
                        () -> AlertChannel.read(json("{'name': 's', 'type': 'slack', 'url': 'hooks/T0KEN x'}"), null))
                .hasMessageStartingWith("url: expected")
                .hasMessageNotContaining("T0KEN");
    }
}
