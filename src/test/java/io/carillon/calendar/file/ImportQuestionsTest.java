package io.carillon.calendar.file;

import static io.carillon.calendar.file.Imports.ics;
import static io.carillon.calendar.file.Imports.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import io.carillon.testing.Workbook;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a slash with spaces around it ends a line, or an event. */
class ImportQuestionsTest {
    private static String lines(String text) {
        return text.startsWith("DTSTART") ? ics(text.split(" / ")) : text.replace(" / ", "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            period,holiday_name,is_holiday / 20270208,春节,1 / 20270214,春节,0 > [02-08] [02-14]
            calendar_date,is_trading_day / 2027-01-01,0 / 2027-01-04,1 > [01-01] [01-04]
            exchange,cal_date,is_open,pretrade_date / SSE,20270104,1,20261231 / SSE,20270101,0,20261231 > [01-01] [01-04]
            date,is_holiday / 2027-02-14,0 > [] [02-14]
            date,is_holiday,is_workday / 2027-02-08,1,0 / 2027-02-14,0,1 > [02-08] [02-14]
            节日,放假日期,调休上班日期 / 春节,2027年2月8日至9日,2027年2月14日、2027年2月20日 / 元旦,2027年1月1日,无 > [01-01, 02-08, 02-09] [02-14, 02-20]
            Subject,Start Date,Start Time,End Date,End Time,All day event / Closed,12/23/2027,12:00:00 AM,12/25/2027,12:00:00 AM,True > [12-23, 12-24] []
            31/12/2027,New Year's Eve / 01/03/2027,St David's Day > [03-01, 12-31] []
            January 1, 2027,New Year's Day / July 5, 2027,Independence Day > [01-01, 07-05] []
            01.01.2027;Neujahr / 29.03.2027;Ostermontag / 25.12.2027;Weihnachten > [01-01, 03-29, 12-25] []
            国民の祝日・休日月日,国民の祝日・休日名称 / 2027/3/21,春分の日 / 2027/3/22,休日 / 2027/5/3,憲法記念日 / 2027/5/4,みどりの日 / 2027/5/5,こどもの日 > [03-21, 03-22, 05-03, 05-04, 05-05] []
            一、元旦：2026年12月31日至2027年1月2日放假调休，共3天。2026年12月27日（星期日）、2027年1月9日上班。 > [2026-12-31, 01-01, 01-02] [2026-12-27, 01-09]
            {"days":[{"name":"春节","date":"2027-02-08","isOffDay":true},{"name":"春节","date":"2027-02-14","isOffDay":false}]} > [02-08] [02-14]
            {"holidays":["2027-02-08"],"workdays":["2027-02-14"],"updated":"2026-12-01"} > [02-08] [02-14]
            {"2027-01-01":"元日","2027-01-11":"成人の日"} > [01-01, 01-11] []
            {"data":{"fields":["cal_date","is_open"],"items":[["20270101",0],["20270104",1]]}} > [01-01] [01-04]
            title,date / 2nd January,2027-01-02 / Early May bank holiday,2027-05-03 > [01-02, 05-03] []
            2027年10月1日至3日放假，9月26日（星期日）、10月9日（星期六）上班。 > [10-01, 10-02, 10-03] [09-26, 10-09]
            2027年1月1日放假，12月27日（星期日）上班。 > [01-01] [2026-12-27]
            2027-02-08 # Spring Festival / 2027-02-14 # working day > [02-08] [02-14]
            day,date / 8,2027-02-08 / 3,2027년 5월 3일 > [02-08, 05-03] []
            {"2027":["2027-01-01"],"2028":["2028-01-03"]} > [01-01, 2028-01-03] []
            {"code":0,"holiday":{"02-08":{"holiday":true,"date":"2027-02-08"},"02-14":{"holiday":false,"date":"2027-02-14"}}} > [02-08] [02-14]
            DTSTART:20270208|SUMMARY:春节|DESCRIPTION:放假 / DTSTART:20270214|SUMMARY:春节|DESCRIPTION:上班 > [02-08] [02-14]
            DTSTART:20270214|SUMMARY:春节|CATEGORIES:补班 > [] [02-14]
            DTSTART:20270208|SUMMARY:春节 假期|TRANSP:TRANSPARENT / DTSTART:20270214|SUMMARY:春节 补班|TRANSP:OPAQUE > [02-08] [02-14]
            `DTSTART:20270101|DESCRIPTION:祝日 / DTSTART:20270203|DESCRIPTION:祭日\\n非表示にするには Google カレンダーの [設定] > [日本の祝日]` > [01-01] []
            DTSTART:20261226|SUMMARY:节后工作日|DESCRIPTION:Public holiday / DTSTART:20271227|SUMMARY:节后工作日|DESCRIPTION:Public holiday > [2026-12-26, 12-27] []
            DTSTART:20271227|SUMMARY:圣诞节后的第一个工作日|DESCRIPTION:National holiday - 圣诞节之后 > [12-27] []
            DTSTART:20271001|SUMMARY:国庆节|DESCRIPTION:公众假期 / DTSTART:20270910|SUMMARY:教师节|DESCRIPTION:节假日\\n如需隐藏 > [10-01] []
            DTSTART:20270208|SUMMARY:春节假期 / DTSTART:20270214|SUMMARY:上班(补春节假期) > [02-08] [02-14]
            DTSTART:20270208|X-APPLE-SPECIAL-DAY:WORK-HOLIDAY / DTSTART:20270214|X-APPLE-SPECIAL-DAY:ALTERNATE-WORKDAY / DTSTART:20270308 > [02-08] [02-14]
            """)
    void readsWhatHasOneReading(String text, String days) {
        assertThat(read(lines(text))).isEqualTo(days);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            春节,20270208,r / 春节,20270214,w > working > working=w > [02-08] [02-14]
            2027-02-08 春节 1 / 2027-02-14 春节 2 > working > working=2 > [02-08] [02-14]
            2027-02-14,false > working > working=false > [] [02-14]
            date,name,type / 2027-02-08,A,holiday / 2027-02-09,B,half > working > ignore=half > [02-08] []
            date,name,fixed / 2027-01-01,A,1 / 2027-03-26,B,0 > working > flagColumn=none > [01-01, 03-26] []
            date,a,b / 2027-02-08,x,1 / 2027-02-14,y,0 > flagColumn > flagColumn=b&working=0 > [02-08] [02-14]
            date,is_holiday / 2027-01-01,1 / 2027-01-02,0 / 2027-01-03,0 / 2027-01-04,0 > working > ignore=0 > [01-01] []
            date,name / 2027-01-01,New Year / 2027-01-04, / 2027-01-05, / 2027-01-06, / 2027-01-07, > working > ignore=(empty) > [01-01] []
            date,name,region / 2027-01-04,A,Scotland / 2027-03-17,B,Ulster > division > division=ulster > [03-17] []
            {"wales":{"events":[{"date":"2027-03-29","bunting":true}]},"scotland":{"events":[{"date":"2027-01-04","bunting":true}]}} > division > division=scotland > [01-04] []
            date,observed / 2027-12-25,2027-12-27 > dateColumn > dateColumn=observed > [12-27] []
            Spring,2027-02-08,2027-02-10 > dateColumn > end=inclusive > [02-08, 02-09, 02-10] []
            name,start,end / A,2027-01-01,2027-01-02 > end > end=exclusive > [01-01] []
            01/02/2027 > dateOrder > dateOrder=mdy > [01-02] []
            date,holiday / 2027-02-08,H / 2027-02-14,W > working > working=w > [02-08] [02-14]
            2027-02-08,HOL / 2027-02-10,BUS > working > working=bus > [02-08] [02-10]
            春节,20270214,w / 春节,20270220,w > working > working=w > [] [02-14, 02-20]
            2027-02-08 r 春节 / 2027-02-14 w 春节 > working > working=w > [02-08] [02-14]
            2027-02-08,春节 / 2027-02-14,春节(调) > working > working=春节(调) > [02-08] [02-14]
            2027-01-01,New Year / 2027-02-15,Not a holiday > working > ignore=not a holiday > [01-01] []
            2027-01-01,元旦 / 2027-01-04,非节假日 > working > ignore=非节假日 > [01-01] []
            2027年2月15日不放假 > working > working=不放假 > [] [02-15]
            date,holiday / 2027-01-01,New Year / 2027-01-04,NA / 2027-01-05,NA / 2027-01-06,NA / 2027-01-07,NA > working > ignore=(empty) > [01-01] []
            `# Make-up working days / 2027-02-14` > list > list=make_up_days > [] [02-14]
            name,start,end / A,2027-12-24T00:00:00,2027-12-26T00:00:00 > end > end=exclusive > [12-24, 12-25] []
            date,name,state / 2027-01-01,A, / 2027-01-06,B,BW|BY / 2027-03-08,C,BE / 2027-05-03,D,All > division > division=by > [01-01, 01-06, 05-03] []
            DTSTART:20270101|DESCRIPTION:Office closed / DTSTART:20270215|DESCRIPTION:Office open > working > off=office closed&ignore=* > [01-01] []
            DTSTART:20270101|X-HOLIDAY-TYPE:public / DTSTART:20270215|X-HOLIDAY-TYPE:observance > working > off=public > [01-01] []
            DTSTART:20270101|DESCRIPTION:Public holiday / DTSTART:20270310|DESCRIPTION:Public holiday|STATUS:TENTATIVE > working > ignore=* > [01-01] []
            ,day / 0,2027/1/5 / 1,2027/1/6 / 2,2027/1/7 / 3,2027/1/11 > list > list=working_days > [01-08, 01-09, 01-10] [01-05, 01-06, 01-07, 01-11]
            date,is_open / 2027/1/5,1 / 2027/1/6,1 / 2027/1/7,1 / 2027/1/11,1 > list > list=working_days > [01-08, 01-09, 01-10] [01-05, 01-06, 01-07, 01-11]
            2027-10-04 / 2027-10-05 / 2027-10-06 / 2027-10-07 > list > list=days_off > [10-04, 10-05, 10-06, 10-07] []
            2027-02-14 / 2027-02-20 / 2027-05-08 > list > list=make_up_days > [] [02-14, 02-20, 05-08]
            Trading dates of 2027 / 2027-01-04 > list > list=make_up_days > [] [01-04]
            2027-04-28 Safety at Work > working > off=safety at work > [04-28] []
            DTSTART:20270501|SUMMARY:Праздник труда / DTSTART:20270424|SUMMARY:Рабочий день > working > working=Рабочий день > [05-01] [04-24]
            DTSTART:20270315|SUMMARY:Kovo šventė / DTSTART:20270424|SUMMARY:Darbo diena > working > working=Darbo diena&off=* > [03-15] [04-24]
            DTSTART:20270214|SUMMARY:【补班】春节 / DTSTART:20270214|SUMMARY:情人节 > working > ignore=情人节 > [] [02-14]
            DTSTART:20270208|SUMMARY:春节(休) / DTSTART:20270308|SUMMARY:妇女节 > working > ignore=* > [02-08] []
            DTSTART:20270101|DESCRIPTION:Public holiday / DTSTART:20270104|DESCRIPTION:Public holiday in Scotland > working > ignore=* > [01-01] []
            DTSTART:20270101|CATEGORIES:Feiertag / DTSTART:20270208|CATEGORIES:Gedenktag > working > off=Feiertag&ignore=Gedenktag > [01-01] []
            DTSTART:20270101|DESCRIPTION:Public holiday / DTSTART:20270214|SUMMARY:春节补班|DESCRIPTION:Observance > working > working=春节补班 > [01-01] [02-14]
            DTSTART:20270101 / DTSTART:20270104T090000|DTEND:20270104T100000 > working > ignore=(part of a day) > [01-01] []
            """)
    void asksWhatHasSeveral(String text, String option, String answer, String days) {
        assertThatThrownBy(() -> read(lines(text)))
                .isInstanceOfSatisfying(
                        ImportQuestion.class,
                        question -> assertThat(question.option()).isEqualTo(option))
                .hasMessageContaining(answer.substring(0, answer.indexOf('=') + 1));
        assertThat(read(lines(text), answer)).isEqualTo(days);
    }

    @ParameterizedTest
    @CsvSource({"GBK", "UTF-16", "UTF-16LE"})
    void asksForTheCharset(String charset) {
        byte[] content = "日期,是否上班\n2027/2/8,0\n2027/2/14,1".getBytes(Charset.forName(charset));
        assertThatThrownBy(() -> read(content, "")).hasMessageStartingWith("charset: the file is not UTF-8");
        assertThat(read(content, "charset=" + charset)).isEqualTo("[02-08] [02-14]");
    }

    @Test
    void namesThatRepeatOverTheYearsAreNoFlag() {
        String rows = IntStream.range(0, 24)
                .mapToObj(i -> "%d-%02d-01,%c Day".formatted(2027 + i / 8, 1 + i % 8, 'A' + i % 8))
                .collect(Collectors.joining("\n", "date,value\n", ""));
        assertThat(Imports.file(rows.getBytes(StandardCharsets.UTF_8), "").holidays())
                .hasSize(24);
    }

    @Test
    void monthsOfNamedDaysAreNoHolidays() {
        String rows = LocalDate.of(2027, 1, 4)
                .datesUntil(LocalDate.of(2027, 3, 1))
                .map(date -> date + ",Clearing day")
                .collect(Collectors.joining("\n"));
        assertThatThrownBy(() -> read(rows)).hasMessageContaining("cover most weekdays");
    }

    @Test
    void aQuestionAboutAClassNamesItsDays() {
        assertThatThrownBy(() -> read(ics(
                        "DTSTART:20270101|DESCRIPTION:National holiday",
                        "DTSTART:20270326|SUMMARY:Karfreitag|DESCRIPTION:Christian - Viele Christen")))
                .hasMessageContaining("\"Christian\" (1, such as \"Karfreitag\")");
    }

    @Test
    void aListOfWorkingDaysThatCannotBeReadIsNotLeftOut() {
        assertThatThrownBy(() -> read("{\"holidays\": [\"2027-02-08\"], \"workdays\": [\"02-14\"]}"))
                .hasMessageStartingWith("workdays[0]: expected a date");
    }

    @Test
    void anAnswerThatFitsNothingIsRefused() {
        assertThatThrownBy(() -> read("2027-02-08\n2027-02-14 x", "working=y")).hasMessageStartingWith("working: ");
        assertThatThrownBy(() -> read("date,a\n2027-02-08,1", "flagColumn=b"))
                .hasMessage("flagColumn: there is no column \"b\"; the file has \"date\", \"a\"");
    }

    @Test
    void readsAWorkbook() {
        String rows =
                "<row r='1'><c r='A1' t='inlineStr'><is><t>日期</t></is></c><c r='C1' t='inlineStr'><is><t>是否上班</t></is></c></row>"
                        + "<row r='2'><c r='A2' s='1'><v>46426</v></c><c r='C2' t='b'><v>0</v></c></row>"
                        + "<row r='4'><c r='A4' s='1'><v>46432</v></c><c r='C4' t='b'><v>1</v></c></row>";
        assertThat(read(Workbook.of(rows), "")).isEqualTo("[02-08] [02-14]");
        assertThatThrownBy(() -> read(Workbook.of(rows.replace(" s='1'", "")), ""))
                .hasMessageContaining("row 2")
                .hasMessageContaining("format its column as dates");
        assertThatThrownBy(() -> read(Workbook.of(" ".repeat(33 << 20)), ""))
                .hasMessageContaining("unpacks to at most 32 MB");
        assertThatThrownBy(() -> read("PK\3\4 and no more"))
                .isInstanceOf(InvalidInput.class)
                .hasMessageStartingWith("not a readable .xlsx file");
    }
}
