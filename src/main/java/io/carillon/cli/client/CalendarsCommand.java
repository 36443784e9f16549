package io.carillon.cli.client;

import io.carillon.calendar.CalendarRoutes;
import io.carillon.client.ApiRequest;
import io.carillon.platform.host.CannotStart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "calendars", description = "List and show calendars, and import files into them.")
public final class CalendarsCommand {
    private static final int DATES_SHOWN = 60;

    /** What settles a file that can be read in more than one way. */
    static final class Answers {
        @Option(names = "--charset", paramLabel = "NAME", description = "Such as GB18030 or Shift_JIS. Default: UTF-8.")
        @Nullable
        String charset;

        @Option(names = "--division", paramLabel = "NAME", description = "The sheet, JSON list or region to read.")
        @Nullable
        String division;

        @Option(names = "--date-order", paramLabel = "ORDER", description = "dmy or mdy.")
        @Nullable
        String dateOrder;

        @Option(names = "--date-column", paramLabel = "COLUMN", description = "Its header or number.")
        @Nullable
        String dateColumn;

        @Option(
                names = "--end",
                paramLabel = "END",
                description = "inclusive or exclusive: the last day, or the one after.")
        @Nullable
        String end;

        @Option(names = "--flag-column", paramLabel = "COLUMN", description = "Its header or number, or none.")
        @Nullable
        String flagColumn;

        @Option(names = "--list", paramLabel = "KIND", description = "days_off, working_days or make_up_days.")
        @Nullable
        String list;

        @Option(
                names = "--off",
                paramLabel = "TEXT",
                description = "A flag, class or name of days off; * is all the rest.")
        List<String> off = new ArrayList<>();

        @Option(names = "--working", paramLabel = "TEXT", description = "One of working days.")
        List<String> working = new ArrayList<>();

        @Option(names = "--ignore", paramLabel = "TEXT", description = "One to leave out.")
        List<String> ignore = new ArrayList<>();

        String query(boolean replace, boolean dryRun) {
            return Api.query(Api.fields(
                    "mode",
                    replace ? "replace" : "add",
                    "dryRun",
                    dryRun,
                    "charset",
                    charset,
                    "division",
                    division,
                    "dateOrder",
                    dateOrder,
                    "dateColumn",
                    dateColumn,
                    "end",
                    end,
                    "flagColumn",
                    flagColumn,
                    "list",
                    list,
                    "off",
                    off,
                    "working",
                    working,
                    "ignore",
                    ignore));
        }
    }

    @Command(description = "List calendars.")
    int list(@Mixin Client client) {
        return client.run((api, out) -> out.list(
                api.list("calendars", Map.of(), Integer.MAX_VALUE),
                "NAME,HOLIDAYS,MAKE-UP DAYS,COMPLETE THROUGH",
                calendar -> List.of(
                        calendar.text("name"),
                        String.valueOf(calendar.list("holidays").size()),
                        String.valueOf(calendar.list("workingDays").size()),
                        calendar.text("knownThrough"))));
    }

    @Command(description = "Show a calendar.")
    int show(@Parameters(paramLabel = "NAME", description = "The calendar's.") String name, @Mixin Client client) {
        return client.run((api, out) -> {
            Item calendar = api.get("calendars/" + Api.segment(name));
            return out.show(calendar, () -> out.details(calendar));
        });
    }

    @Command(name = "import", description = "Load a file of dates into a calendar, which is created if need be.")
    int load(
            @Parameters(paramLabel = "NAME", description = "The calendar's.") String name,
            @Parameters(
                            paramLabel = "FILE",
                            description = "iCalendar, CSV, .xlsx, JSON or a list. - is standard input.")
                    String file,
            @Option(names = "--dry-run", description = "Show the changes, but make none.") boolean dryRun,
            @Option(names = "--replace", description = "Drop the calendar's other dates.") boolean replace,
            @Mixin Answers answers,
            @Mixin Client client) {
        return client.run((api, out) -> {
            Item calendar =
                    send(api, "calendars/" + Api.segment(name) + "/import" + answers.query(replace, dryRun), file);
            return out.show(calendar, () -> {
                Item imported = calendar.object("imported");
                imported.list("notes").forEach(note -> out.line(Text.line(String.valueOf(note))));
                out.line(dates("New days off", imported.list("nowOff")));
                out.line(dates("New working days", imported.list("nowWorking")));
                out.line("Complete through " + calendar.text("knownThrough")
                        + (dryRun ? ". Nothing was saved." : ". Saved."));
            });
        });
    }

    private static String dates(String what, List<?> dates) {
        String shown = Text.joined(dates.subList(0, Math.min(dates.size(), DATES_SHOWN)));
        return what + " (" + dates.size() + "): " + shown + (dates.size() > DATES_SHOWN ? ", ..." : "");
    }

    /** A refusal names options as the API spells them, and here they are flags. */
    private static Item send(Api api, String path, String file) {
        try (InputStream in = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
            return api.send(ApiRequest.change("POST", path, in.readNBytes(CalendarRoutes.FILE_BYTES + 1)));
        } catch (IOException e) {
            throw new Failure(Exit.BAD_INPUT, "cannot read " + file + ": " + CannotStart.describe(e));
        } catch (Failure failure) {
            throw new Failure(
                    failure.exit,
                    String.valueOf(failure.getMessage())
                            .replaceAll("\\b(charset|division|end|list|off|working|ignore)=", "--$1=")
                            .replace("dateOrder=", "--date-order=")
                            .replaceAll("\\b(date|flag)Column=", "--$1-column="));
        }
    }
}
