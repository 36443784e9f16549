package io.carillon.alert.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.alert.Alert;
import io.carillon.alert.AlertNews;
import io.carillon.core.job.AlertRules.Event;
import io.carillon.core.trouble.Trouble;
import io.carillon.input.Phrase;
import io.carillon.testing.Samples;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class LetterTest {
    @Property(tries = 100, seed = "7")
    void anyNewsFitsTheSmallestChannelUnderAOneLineTitle(
            @ForAll @StringLength(max = 255) String name,
            @ForAll @StringLength(max = 1500) String reason,
            @ForAll @StringLength(max = 2000) String log,
            @ForAll @IntRange(min = 1, max = 20) int alerts) {
        List<AlertNews> news = LongStream.range(0, alerts)
                .mapToObj(id -> new Alert(
                        id,
                        Trouble.of(Event.FAILURE, 1, 5, Phrase.verbatim(reason)),
                        "g",
                        name,
                        false,
                        Samples.T0,
                        Samples.T0,
                        null))
                .map(alert -> new AlertNews(alert, AlertNews.Change.OPENED, 1, log))
                .toList();
        AlertMessage message =
                new AlertMessage("id", news, alerts, new Links("http://c"), ZoneOffset.UTC, Locale.ENGLISH);

        Letter letter = Letter.of(message, draft -> Letter.bytes(draft.text()) <= 2048);

        assertThat(Letter.bytes(letter.text())).isLessThanOrEqualTo(2048);
        assertThat(letter.title()).doesNotContainPattern("\\R|\\p{Cc}");
        assertThat(letter.text()).endsWith("http://c/#/jobs/5");
    }

    @Test
    void aGatheredMessageIsNotTitledWithAnOutageThatIsOver() {
        AlertNews opened = news(1, "a", AlertNews.Change.OPENED, 1);
        AlertNews recovered = news(1, "a", AlertNews.Change.RECOVERED, 0);

        assertThat(letter(Locale.ENGLISH, opened, recovered).title())
                .isEqualTo("[Carillon] Job g/a failed and has recovered");
        assertThat(letter(Locale.ENGLISH, recovered, news(1, "a", AlertNews.Change.REPEATED, 1))
                        .title())
                .isEqualTo("[Carillon] Job g/a failed again (1 more time)");
        Letter both = letter(Locale.ENGLISH, opened, recovered, news(2, "b", AlertNews.Change.OPENED, 1));
        assertThat(both.title()).isEqualTo("[Carillon] Job g/b failed, and 1 more alert");
        assertThat(both.body()).contains("- Job g/a failed and has recovered");
    }

    @Test
    void aChineseLetterHasNoEnglishOfOurs() {
        Letter letter = letter(
                Locale.SIMPLIFIED_CHINESE,
                news(1, "a", AlertNews.Change.OPENED, 2),
                news(2, "b", AlertNews.Change.RECOVERED, 0));

        assertThat(letter.title()).isEqualTo("[Carillon] 任务 g/a 失败（2 次），另有 1 条告警");
        assertThat(letter.body().replaceAll("http\\S+", ""))
                .contains("原因：尝试 3 次后：锁")
                .doesNotContainPattern("[A-Za-z]{2}");
    }

    private static AlertNews news(long id, String job, AlertNews.Change change, long fresh) {
        Trouble trouble = Trouble.of(Event.FAILURE, 1, id, Phrase.of("alert.afterAttempts", 3, "锁"));
        Instant resolved = change == AlertNews.Change.RECOVERED ? Samples.T0 : null;
        return new AlertNews(
                new Alert(id, trouble, "g", job, false, Samples.T0, Samples.T0, resolved), change, fresh, "");
    }

    private static Letter letter(Locale language, AlertNews... news) {
        return Letter.of(
                new AlertMessage("id", List.of(news), news.length, new Links("http://c"), ZoneOffset.UTC, language),
                any -> true);
    }
}
