package io.carillon.schedule.cron;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses what other schedulers write into a cron expression, and gives the setting that does the same here. */
final class OtherDialects {
    private static final Pattern ZONE = Pattern.compile("(?i)(?:CRON_)?TZ=(\\S+) ?(.*)");
    private static final Pattern EVERY = Pattern.compile("(?i)@every ?(.*)");
    private static final Pattern AWS_RATE = Pattern.compile("(?i)rate ?\\( ?(\\d+) ?([mhd])[a-z]* ?\\)");
    private static final Pattern AWS_CRON = Pattern.compile("(?i)cron ?\\( ?(.*?) ?\\)");
    /** Its {@code ?} stands where Quartz has the hour or the month. */
    private static final Pattern BARE_AWS =
            Pattern.compile("(?:\\S+ ){2}(?:\\? \\S+ \\S+|\\S+ \\S+ \\?) (?:\\*|\\d{4}\\S*)");

    /** Five fields, and then a comment, a path, or a word that is no day of the week. */
    private static final Pattern CRONTAB_LINE = Pattern.compile(
            "(?i)((?:[^ ?]+ ){4}[^ ?]+) (?:#|[.~]?/[a-z]|(?!mon|tue|wed|thu|fri|sat|sun)[a-z]{2,}+ ).*");

    private static final Pattern HASH = Pattern.compile("(?<![^ ,])H(?:\\((\\d+)-(\\d+)\\))?(?![^ ,/])(/\\d+)?");

    private OtherDialects() {}

    static void refuse(String text) {
        Matcher zone = ZONE.matcher(text);
        if (zone.matches()) {
            throw refusal(Phrase.of("cron.zonePrefix", Words.quote(zone.group(2)), zone.group(1)));
        }
        Matcher every = EVERY.matcher(text);
        if (every.matches()) {
            throw refusal(Phrase.of("cron.interval", every.group(1)));
        }
        Matcher rate = AWS_RATE.matcher(text);
        if (rate.matches()) {
            throw refusal(Phrase.of("cron.interval", rate.group(1) + rate.group(2)));
        }
        Matcher aws = AWS_CRON.matcher(text);
        if (aws.matches()) {
            throw refusal(Phrase.of("cron.aws", Words.quote("0 " + aws.group(1))));
        }
        if (BARE_AWS.matcher(text).matches()) {
            throw refusal(Phrase.of("cron.aws", Words.quote("0 " + text)));
        }
        Matcher crontab = CRONTAB_LINE.matcher(text);
        if (crontab.matches()) {
            throw refusal(Phrase.of("cron.crontabLine", Words.quote(crontab.group(1))));
        }
        if (HASH.matcher(text).find()) {
            throw refusal(Phrase.of("cron.jenkins", Words.quote(withoutHashes(text))));
        }
    }

    /** Each H becomes the first value that Jenkins could have picked. */
    private static String withoutHashes(String text) {
        String[] fields = text.split(" ", -1);
        for (int i = 0; i < fields.length; i++) {
            String lowest = i == 2 || i == 3 ? "1" : "0";
            fields[i] = HASH.matcher(fields[i]).replaceAll(hash -> {
                if (hash.group(3) == null) {
                    return hash.group(1) == null ? lowest : "$1";
                }
                return hash.group(1) == null ? "*$3" : "$1-$2$3";
            });
        }
        return String.join(" ", fields);
    }

    private static InvalidInput refusal(Phrase advice) {
        return new InvalidInput("", advice);
    }
}
