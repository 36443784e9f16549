package io.carillon.alert.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.alert.Alert;
import io.carillon.alert.AlertNews;
import io.carillon.alert.Trouble;
import io.carillon.core.job.AlertRules.Event;
import io.carillon.testing.Samples;
import java.time.ZoneOffset;
import java.util.Collections;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class LetterTest {
    @Property(tries = 100, seed = "7")
    void anyNewsFitsTheSmallestChannelUnderAOneLineTitle(
            @ForAll @StringLength(max = 255) String name,
            @ForAll @StringLength(max = 1500) String reason,
            @ForAll @StringLength(max = 2000) String log,
            @ForAll @IntRange(min = 1, max = 20) int alerts) {
        Alert alert =
                new Alert(1, Trouble.of(Event.FAILURE, 1, 5, reason), "g", name, false, Samples.T0, Samples.T0, null);
        AlertNews news = new AlertNews(alert, AlertNews.Change.OPENED, 1, log);
        AlertMessage message = new AlertMessage(
                "id", Collections.nCopies(alerts, news), alerts, new Links("http://c"), ZoneOffset.UTC);

        Letter letter = Letter.of(message, draft -> Letter.bytes(draft.text()) <= 2048);

        assertThat(Letter.bytes(letter.text())).isLessThanOrEqualTo(2048);
        assertThat(letter.title()).doesNotContainPattern("\\R|\\p{Cc}");
        assertThat(letter.text()).endsWith("http://c/#/jobs/5");
    }
}
