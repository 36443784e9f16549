package io.carillon.bench;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Draws p99 lateness against load as SVG, on logarithmic axes. A step that was not held is a hollow point. */
final class Chart {
    private static final int LEFT = 70;
    private static final int RIGHT = 700;
    private static final int TOP = 50;
    private static final int BOTTOM = 370;
    private static final Map<String, String> COLOURS =
            Map.of(Stage.NAME, "#0072b2", DbSchedulerPeer.NAME, "#d55e00", QuartzPeer.NAME, "#009e73");

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(Map<String, List<Result>> ladders) {
        Chart chart = new Chart();
        chart.axes();
        int position = 0;
        for (var ladder : ladders.entrySet()) {
            chart.series(ladder.getKey(), ladder.getValue(), position++);
        }
        return """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 420" font-family="sans-serif" font-size="13" role="img">
                <title>p99 lateness against load</title>
                <rect width="740" height="420" fill="white"/>
                """ + chart.svg + "</svg>\n";
    }

    private void axes() {
        for (int millis : List.of(1, 10, 100, 1000, 10_000)) {
            add("<path d='M%d %.1fH%d' stroke='%s'/>", LEFT, y(millis), RIGHT, millis == 1000 ? "#888" : "#ddd");
            text(LEFT - 8, y(millis) + 4, "end", millis < 1000 ? millis + " ms" : millis / 1000 + " s");
        }
        for (int rate : List.of(100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)) {
            add("<path d='M%.1f %dV%d' stroke='#ddd'/>", x(rate), TOP, BOTTOM);
            text(x(rate), BOTTOM + 18, "middle", Text.of("%,d", rate));
        }
        text((LEFT + RIGHT) / 2.0, BOTTOM + 40, "middle", "Fires a second (hollow: not held)");
        text(10, TOP - 22, "start", "p99 lateness");
    }

    private void series(String system, List<Result> steps, int position) {
        String colour = COLOURS.get(system);
        String points = steps.stream()
                .map(step -> Text.of("%.1f,%.1f", x(step.window().slots()), y(p99(step))))
                .collect(Collectors.joining(" "));
        add("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>", points, colour);
        steps.forEach(step -> point(x(step.window().slots()), y(p99(step)), colour, step.held()));
        point(320 + position * 130, TOP - 26, colour, true);
        text(330 + position * 130, TOP - 22, "start", system);
    }

    /** A step that was given up has a p99 of a second or more, whatever its first fires showed. */
    private static double p99(Result step) {
        return Math.max(step.count().p99(), step.gaveUp() ? Time.SECOND : 0);
    }

    private void point(double x, double y, String colour, boolean filled) {
        add(
                "<circle cx='%.1f' cy='%.1f' r='4' fill='%s' stroke='%s' stroke-width='2'/>",
                x, y, filled ? colour : "white", colour);
    }

    private void text(double x, double y, String anchor, String words) {
        add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, words);
    }

    private void add(String format, Object... arguments) {
        svg.append(Text.of(format, arguments)).append('\n');
    }

    private static double x(double rate) {
        return LEFT + (RIGHT - LEFT) * share(rate, 100, 50_000);
    }

    private static double y(double millis) {
        return BOTTOM - (BOTTOM - TOP) * share(millis, 1, 10_000);
    }

    private static double share(double value, double least, double most) {
        return Math.log(Math.min(most, Math.max(least, value)) / least) / Math.log(most / least);
    }
}
