package io.carillon.flow.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.core.job.Misfire;
import io.carillon.core.job.Overlap;
import io.carillon.core.job.Placeholders;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.vertx.core.json.Json;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowSpecTest {
    private static FlowSpec read(String json) {
        return read(Json.decodeValue(json.replace('\'', '"'), Map.class));
    }

    private static FlowSpec read(Map<?, ?> flow) {
        return FlowSpec.read(Value.of(flow), FlowDefinition.read(Value.of(flow)), ZoneOffset.UTC);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'steps':[]} | steps: a flow needs at least one step
        {'steps':[{'name':'a'}]} | steps[0].job: required
        {'steps':[{'name':'a','job':'j'},{'name':'a','job':'j'}]} | steps[1].name: another step is named "a"
        {'steps':[{'name':'fees','job':'j'},{'name':'b','job':'j','after':['fee']}]} | steps[1].after: no step is named "fee"; did you mean "fees"?
        {'steps':[{'name':'a','job':'j','after':'a'}]} | steps[0].after: the steps form a cycle: a after a
        {'steps':[{'name':'x','job':'j','after':'a'},{'name':'a','job':'j','after':'b'},{'name':'b','job':'j','after':'a'}]} | steps[1].after: the steps form a cycle: a after b after a
        {'steps':[{'name':'a','job':'j','when':'failure'}]} | steps[0].when: a step that follows no other
        {'steps':[{'name':'a','job':'j'},{'name':'b','job':'j','param':'${message:a}'}]} | steps[1].param: asks for the message of "a"
        {'steps':[{'name':'a','job':'j','param':'${businesDate}'}]} | did you mean "businessDate"?
        {'steps':[{'name':'a','job':'j','param':'${businessDate:YYYYMMdd}'}]} | write yyyy and dd
        {'steps':[{'name':'a','job':'j','param':'${businessDate:HH}'}]} | steps[0].param: expected a format
        {'param':'${message:a}','steps':[{'name':'a','job':'j'}]} | param: is filled before any step runs
        {'ordered':true,'overlap':'skip','steps':[{'name':'a','job':'j'}]} | overlap: an ordered flow always has queue
        {'businessDate':{'workingDays':-1},'steps':[{'name':'a','job':'j'}]} | businessDate.calendar: required
        """)
    void refusesByName(String flow, String message) {
        assertThatThrownBy(() -> read(flow)).isInstanceOf(InvalidInput.class).hasMessageContaining(message);
    }

    @Test
    void refusesAFlowPastTheStatedSize() {
        List<Map<String, String>> steps = IntStream.rangeClosed(0, FlowGraph.MAX_STEPS)
                .mapToObj(i -> Map.of("name", "s" + i, "job", "j"))
                .toList();
        assertThatThrownBy(() -> read(Map.of("steps", steps))).hasMessage("steps: at most 5000 items; got 5001");
    }

    @Test
    void anOrderedFlowQueuesAndCatchesUpAndReadsBackTheSame() {
        FlowSpec spec = read("""
                {'ordered':true,'schedule':{'cron':'0 18 * * *','zone':'Asia/Shanghai','calendar':'bank'},
                 'businessDate':{'workingDays':-1},
                 'steps':[{'name':'a','approval':true},
                          {'name':'b','job':'j','after':'a','when':'always','allowFailure':true,'param':'${message:a}'}]}
                """);
        assertThat(spec.job().misfire()).isEqualTo(new Misfire(Misfire.Policy.CATCH_UP, Misfire.MAX_CATCH_UP, null));
        assertThat(spec.job().overlap().queueLimit()).isEqualTo(Overlap.MAX_QUEUE);
        assertThat(spec.dateCalendar()).isEqualTo("bank");
        assertThat(spec.zone(ZoneOffset.UTC)).isEqualTo(ZoneId.of("Asia/Shanghai"));
        assertThat(read(spec.toMap())).isEqualTo(spec);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ${businessDate} | 2027-01-01
        d=${businessDate-1:yyyyMMdd}; | d=20261231;
        ${ businessDate + 31 } | 2027-02-01
        ${scheduledAt} | 2027-01-02T00:30:00+08:00
        ${scheduledAt-1:yyyy-MM-dd HH:mm} | 2027-01-01 00:30
        ${flowParam} ${message:cut off} | $1 ${businessDate} 42 rows
        ${HOME} $HOME $${businessDate} $${other} | ${HOME} $HOME ${businessDate} $${other}
        """)
    void fillsPlaceholdersInOnePass(String text, String filled) {
        Placeholders values = new Placeholders(
                LocalDate.parse("2027-01-01"),
                ZonedDateTime.parse("2027-01-02T00:30+08:00[Asia/Shanghai]"),
                "$1 ${businessDate}",
                Map.of("cut off", "42 rows"));
        Placeholders.check(text);
        assertThat(values.fill(text, 100)).isEqualTo(filled);
    }
}
