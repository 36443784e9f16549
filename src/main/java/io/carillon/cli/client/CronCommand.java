package io.carillon.cli.client;

import io.carillon.input.Value;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cron",
        description = "Explain a cron expression and list its next instants. Needs no node.",
        footer = "%nPut the expression in quotes, or the shell takes * for file names.")
public final class CronCommand implements Runnable {
    private static final int MAX_COUNT = 1000;

    @Parameters(paramLabel = "EXPRESSION", description = "Five fields as in Unix, or six or seven as in Quartz.")
    String expression = "";

    @Option(names = "--zone", paramLabel = "ZONE", description = "Such as Asia/Shanghai. Default: this machine's.")
    @Nullable
    String zone;

    @Option(names = "--after", paramLabel = "INSTANT", description = "Such as 2027-01-31T18:30:00+08:00. Default: now.")
    @Nullable
    String after;

    @Option(names = "--count", paramLabel = "N", description = "Default: 5.")
    int count = 5;

    @Option(names = "--json", description = "Print JSON, for scripts.")
    boolean json;

    @Override
    public void run() {
        ZoneId in = new Value("--zone", zone).or(ZoneId.systemDefault(), Value::zone);
        Instant from = new Value("--after", after).or(Instant.now(), Value::instant);
        Schedule schedule = Schedule.read(Value.of(Map.of("cron", expression)), in);
        List<Instant> next =
                Timetable.of(schedule, from, 0, null).preview(from, new Value("--count", count).integer(1, MAX_COUNT));
        String description = schedule.describe(Locale.getDefault());
        Item reply = new Item(Api.fields(
                "description",
                description,
                "zone",
                in.getId(),
                "next",
                next.stream().map(Instant::toString).toList()));
        Output out = new Output(json);
        out.show(reply, () -> {
            out.line(description);
            for (Instant instant : next) {
                out.line(
                        "  " + instant.atZone(in).getDayOfWeek().name().substring(0, 3) + " " + Text.time(instant, in));
            }
            if (next.isEmpty()) {
                out.line("It never fires after " + Text.time(from, in));
            }
        });
        out.finish();
    }
}
