package io.carillon.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.core.job.Overlap;
import io.carillon.testing.Samples;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class ValueTest {
    @Test
    void aRefusalNamesThePathTheExpectationAndWhatCame() {
        Value job = Samples.json("{'steps': [{'overlap': 'que'}]}");
        assertThatThrownBy(() ->
                        job.get("steps").list(5, step -> step.get("overlap").choice(Overlap.Policy.class)))
                .hasMessage("steps[0].overlap: expected queue, skip, replace or allow; got \"que\"");
    }

    @Test
    void anUnknownFieldGetsASpellingHint() {
        assertThatThrownBy(() -> Samples.json("{'hanlder': 1}").object("handler", "param"))
                .hasMessage("hanlder: unknown field; did you mean \"handler\"?");
    }

    @Test
    void untypedScalarsAreWhatTheirFieldWantsButJsonKeepsItsTypes() {
        Value untyped = Value.of(new Untyped("0123"));
        assertThat(untyped.text(10)).isEqualTo("0123");
        assertThat(untyped.integer(0, 200)).isEqualTo(123);
        assertThatThrownBy(() -> Value.of("123").integer(0, 200)).hasMessageContaining("expected a whole number");
        assertThatThrownBy(() -> Value.of(1.5).integer(0, 200)).hasMessageContaining("got 1.5");
        assertThatThrownBy(() -> Value.of(123).text(10)).hasMessage("expected text; got 123");
    }

    @Test
    void textThatPostgresCannotStoreIsRefused() {
        assertThatThrownBy(() -> Value.of("a\0b").text(10)).hasMessageContaining("NUL");
        assertThatThrownBy(() -> Value.of("a" + (char) 0xD800).text(10)).hasMessageContaining("broken Unicode");
        assertThat(Value.of("🔔").text(10)).isEqualTo("🔔");
    }

    @Test
    void anInstantNeedsItsOffsetAndIsRoundedUp() {
        assertThat(Value.of("2027-01-31 18:30:00.0001+08:00").instant()).isEqualTo("2027-01-31T10:30:00.001Z");
        assertThatThrownBy(() -> Value.of("2027-01-31T18:30:00").instant()).hasMessageContaining("with its offset");
    }

    @Test
    void anInstantIsRefusedUnlessItsStoredFormCanBeReadAgain() {
        for (String edge : List.of("0001-01-01T00:00:00Z", "9999-12-31T23:59:59.999Z")) {
            assertThat(Value.of(edge).instant()).hasToString(edge);
        }
        for (String beyond : List.of(
                "0001-01-01T00:00:00+08:00",
                "9999-12-31T23:59:59-05:00",
                "9999-12-31T23:59:59.9999999Z",
                "+999999999-12-31T23:59:59.9999-18:00")) {
            assertThatThrownBy(() -> Value.of(beyond).instant())
                    .isInstanceOf(InvalidInput.class)
                    .hasMessageContaining("to 9999-12-31T23:59:59.999Z");
        }
    }

    @Test
    void aDurationNeedsItsUnit() {
        assertThat(Durations.parse("1H 30m")).isEqualTo(Duration.ofMinutes(90));
        assertThatThrownBy(() -> Durations.parse("10")).hasMessageContaining("such as 500ms");
        assertThatThrownBy(() -> Durations.parse("-5s")).isInstanceOf(InvalidInput.class);
    }

    @Property(seed = "1", tries = 300)
    void aFormattedDurationParsesBack(@ForAll @LongRange(max = 40_000_000_000L) long millis) {
        assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).hasMillis(millis);
    }
}
