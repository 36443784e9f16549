package io.carillon.xxljob.management;

import io.carillon.core.job.Recipients;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.carillon.schedule.Timing;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Turns values that XXL-JOB accepts, and Carillon would refuse or read otherwise, into ones that have the same effect
 * here. It keeps a list of the changes, for the import's report or the call's reply.
 */
public final class Adjustments {
    /** One change, to the value of one of XXL-JOB's fields. */
    public record Made(String field, Phrase problem, Phrase remedy) {
        Phrase phrase() {
            return Phrase.of("xxljob.adjusted", field, problem, remedy);
        }
    }

    private final ZoneId zone;
    private final Instant now;
    private final List<Made> made = new ArrayList<>();

    /** {@code zone} is that of crons. */
    public Adjustments(ZoneId zone, Instant now) {
        this.zone = zone;
        this.now = now;
    }

    public List<Made> made() {
        return List.copyOf(made);
    }

    ZoneId zone() {
        return zone;
    }

    String cron(String field, String cron) {
        String meant = OldCron.meaning(cron);
        if (!meant.equals(cron)) {
            made.add(new Made(
                    field,
                    Phrase.of("xxljob.cronLoose", Words.quote(cron)),
                    Phrase.of("xxljob.cronRewritten", Words.quote(meant))));
        }
        return meant;
    }

    /** People give a job that is only triggered by hand a cron that never fires. Here such a job has no schedule. */
    boolean dropsSpent(String field, Schedule schedule) {
        if (!(schedule.timing() instanceof Timing.ByCron cron)) {
            return false;
        }
        Schedule bare = Schedule.read(Value.of(Map.of("cron", cron.expression())), schedule.zone());
        boolean spent = Timetable.of(bare, now, 0, null).next(now) == null;
        if (spent) {
            made.add(new Made(
                    field,
                    Phrase.of("xxljob.cronSpent", Words.quote(cron.expression())),
                    Phrase.of("xxljob.noSchedule")));
        }
        return spent;
    }

    /** Alarm plug-ins keep phone numbers and chat names in this field. */
    List<String> emails(String field, String list) {
        List<String> emails = new ArrayList<>();
        for (String item : JobFields.items(list.replaceAll("[，;；\\r\\n]", ","))) {
            try {
                emails.add(Recipients.email(Value.of(item)));
            } catch (InvalidInput e) {
                made.add(new Made(field, e.reason(), Phrase.of("xxljob.addressLeftOut")));
            }
        }
        return emails;
    }

    int atMost(String field, int value, int max) {
        if (value > max) {
            made.add(new Made(field, Phrase.of("xxljob.tooLarge", value), Phrase.of("xxljob.lowered", max)));
        }
        return Math.min(value, max);
    }
}
