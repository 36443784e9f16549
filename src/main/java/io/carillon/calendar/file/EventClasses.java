package io.carillon.calendar.file;

import io.carillon.calendar.file.ICalendarEvents.Properties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Feeds mix days off with observances and regional holidays, and each has its own way to tell them apart. */
final class EventClasses {
    private static final String APPLE_MARK = "X-APPLE-SPECIAL-DAY";
    static final int LONGEST_LABEL = 200;
    private static final int LONGEST_MARK = 40;
    private static final int MOST_OWN_CLASSES = 5;
    private static final Pattern DIGIT = Pattern.compile("\\d");
    private static final Pattern OWN_CLASS =
            Pattern.compile("X-(?!MICROSOFT|APPLE).*(?:TYPE|KIND|CATEGORY|HOLIDAY|WORKDAY)");
    private static final Pattern AFTER_HEAD = Pattern.compile("(?s)(?:\\n| - ).*");
    private static final Pattern DAY_OFF =
            Pattern.compile("(?iu)(?:(?:public|national|bank|federal|statutory|legal|gazetted|official)[ /])+holidays?"
                    + "|公[众眾共]假[期日]|法定假[期日]|国定假日|國定假日|祝日|공휴일|gesetzlicher feiertag|jour férié"
                    + "|día festivo|государственный праздник");
    /** Whatever Google calls an observance in a language, a second line says how to hide it in Google Calendar. */
    private static final Pattern OBSERVANCE = Pattern.compile(
            "(?is)(?:\\w+ )?observance(?:(?:\\n| - ).*)?|[节節]假日\\n如[需要]?[隐隱]藏.*|[^\\n]{1,30}\\n[^\\n]*Google[^\\n]*>[^\\n]*");

    private final boolean fromApple;
    private final List<Function<Properties, String>> facets = new ArrayList<>();
    private final boolean described;

    EventClasses(Properties calendar, List<Properties> events, FileContents found) {
        fromApple = events.stream().anyMatch(event -> !event.get(APPLE_MARK).isEmpty());
        described = events.stream().anyMatch(event -> byDescription(event) != null || mayMeanWork(head(event)))
                || (varies(events, EventClasses::head)
                        && (calendar.get("PRODID").contains("Google") || sharedByNames(events)));
        if (described) {
            facets.add(EventClasses::head);
        }
        // Make-up days that say so in their names are often busy where holidays are free, which tells nothing more.
        List<Properties> unmarked = events.stream()
                .filter(event ->
                        !DayMark.within(TableRow.plain(event.text("SUMMARY"))).contains(DayMark.WORKING))
                .toList();
        for (String property : classProperties(events)) {
            Function<Properties, String> facet = event -> event.text(property);
            if (varies(property.equals("TRANSP") ? unmarked : events, facet)
                    || unmarked.stream().map(facet).anyMatch(EventClasses::mayMeanWork)) {
                facets.add(facet);
            }
        }

        found.titles.add(calendar.text("X-WR-CALNAME"));
        if (!events.isEmpty() && !varies(events, event -> event.text("CATEGORIES"))) {
            found.titles.add(events.get(0).text("CATEGORIES"));
        }
    }

    /** Null in a file whose events are all of one kind. */
    DayEntry.@Nullable Kind of(Properties event) {
        if (fromApple) {
            String mark = event.get(APPLE_MARK);
            DayMark meaning = switch (mark) {
                case "WORK-HOLIDAY" -> DayMark.OFF;
                case "ALTERNATE-WORKDAY" -> DayMark.WORKING;
                case "" -> DayMark.IGNORED;
                default -> null;
            };
            return new DayEntry.Kind(DayEntry.label(mark), meaning, true);
        }
        if (event.get("STATUS").equalsIgnoreCase("TENTATIVE")) {
            return new DayEntry.Kind("(tentative)", null, false);
        }
        if (facets.isEmpty()) {
            return null;
        }
        List<String> parts = facets.stream()
                .map(facet -> facet.apply(event))
                .filter(part -> !part.isEmpty())
                .toList();
        String label = TableRow.plain(String.join(" / ", parts));
        DayMark meaning = described ? byDescription(event) : null;
        if (meaning == null) {
            meaning = label.equalsIgnoreCase("observance") ? DayMark.IGNORED : DayMark.exactly(label);
        }
        boolean regional = meaning == DayMark.OFF && described && parts.size() > 1;
        return new DayEntry.Kind(
                DayEntry.label(label.substring(0, Math.min(label.length(), LONGEST_LABEL))),
                regional ? null : meaning,
                false);
    }

    private static List<String> classProperties(List<Properties> events) {
        Stream<String> own = events.stream()
                .flatMap(event -> event.values().keySet().stream())
                .filter(OWN_CLASS.asMatchPredicate())
                .distinct()
                .sorted()
                .limit(MOST_OWN_CLASSES);
        return Stream.concat(Stream.of("CATEGORIES", "LOCATION", "TRANSP"), own).toList();
    }

    /** Prose about a holiday often speaks of work, so only a label counts. */
    private static boolean mayMeanWork(String text) {
        return text.length() <= LONGEST_MARK && !DIGIT.matcher(text).find() && DayMark.isDoubtful(text);
    }

    private static @Nullable DayMark byDescription(Properties event) {
        if (OBSERVANCE.matcher(event.text("DESCRIPTION")).matches()) {
            return DayMark.IGNORED;
        }
        String head = head(event);
        return head.length() <= LONGEST_LABEL && DAY_OFF.matcher(head).matches() ? DayMark.OFF : null;
    }

    /** A class stands first in the description, on a line of its own or before a dash. */
    private static String head(Properties event) {
        return AFTER_HEAD.matcher(event.text("DESCRIPTION")).replaceFirst("").strip();
    }

    /** A description that events of different names share is a class; one that belongs to a name, or has numbers, is prose. */
    private static boolean sharedByNames(List<Properties> events) {
        Map<String, String> names = new HashMap<>();
        return events.stream()
                .filter(event ->
                        !head(event).isEmpty() && !DIGIT.matcher(head(event)).find())
                .anyMatch(event -> !names.computeIfAbsent(head(event), first -> event.get("SUMMARY"))
                        .equals(event.get("SUMMARY")));
    }

    private static boolean varies(List<Properties> events, Function<Properties, String> facet) {
        return events.stream()
                        .map(facet)
                        .map(ImportOptions::key)
                        .distinct()
                        .limit(2)
                        .count()
                > 1;
    }
}
