package io.carillon.xxljob.management;

import io.carillon.core.run.RunState;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code joblog}. */
final class LogEndpoints {
    /** By {@code type} 1 to 4. */
    private static final List<Integer> MONTHS_KEPT = List.of(1, 3, 6, 12);

    /** By {@code type} 5 to 8; 9 keeps none. */
    private static final List<Integer> RUNS_KEPT = List.of(1000, 10_000, 30_000, 100_000);

    private static final int CLEAR_ALL = 9;

    private final ManagedServices services;
    private final NumberedRuns runs;

    LogEndpoints(ManagedServices services) {
        this.services = services;
        this.runs = new NumberedRuns(services);
    }

    Future<Numbered<JsonObject>> list(Principal who, Value form) {
        List<Instant> period = Form.text(form, "filterTime").isEmpty()
                ? List.of()
                : form.get("filterTime").parsed(this::period);
        var filter = new Numbered.Runs(
                Form.jobFilter(form),
                states(Form.number(form, "logStatus", Integer.MIN_VALUE, Integer.MAX_VALUE)),
                period.isEmpty() ? null : period.get(0),
                period.isEmpty() ? null : period.get(1).plusSeconds(1));
        Numbered.Window window = Form.window(form);
        if (window.offset() >= Numbered.DEEPEST) {
            throw Form.either(form, "offset", "start").invalid(Phrase.of("xxljob.pageTooDeep", Numbered.DEEPEST));
        }
        return runs.list(who, Form.groupFilter(form), filter, window).map(page -> page.map(Views::run));
    }

    /** As in XXL-JOB, the log ends once the run has and no line is new. */
    Future<JsonObject> read(Principal who, Value form) {
        int from = Math.max(1, Form.number(form, "fromLineNum", 0, Integer.MAX_VALUE));
        return runs.log(who, form.get("logId").number(1, Long.MAX_VALUE)).map(log -> {
            // Line by line: as a list, a log of short lines would take twenty times its size.
            StringBuilder fresh = new StringBuilder();
            log.text()
                    .lines()
                    .skip(from - 1L)
                    .forEach(line -> fresh.append(line).append('\n'));
            return new JsonObject()
                    .put("fromLineNum", from)
                    .put(
                            "toLineNum",
                            from - 1 + fresh.chars().filter(c -> c == '\n').count())
                    .put("logContent", Views.html(fresh.toString()))
                    .put("end", log.ended() && fresh.isEmpty());
        });
    }

    /** As in XXL-JOB, it is no fault that the run has ended. There that overwrites its result, and here it changes nothing. */
    Future<Void> kill(Principal who, Value form) {
        long id = form.get("id").number(1, Long.MAX_VALUE);
        return services.backend()
                .change(who, work -> services.runs().kill(work, id, ""))
                .<Void>mapEmpty()
                .recover(failure -> failure instanceof Refusal refusal && refusal.kind() == Refusal.Kind.CONFLICT
                        ? Future.succeededFuture()
                        : Future.failedFuture(failure));
    }

    Future<Void> clear(Principal who, Value form) {
        int type = form.get("type").integer(1, CLEAR_ALL);
        int groupId = Form.groupFilter(form);
        Long jobId = Form.jobFilter(form);
        if (type > MONTHS_KEPT.size() && type < CLEAR_ALL) {
            return runs.clearAllBut(who, groupId, jobId, RUNS_KEPT.get(type - MONTHS_KEPT.size() - 1));
        }
        int months = type == CLEAR_ALL ? 0 : MONTHS_KEPT.get(type - 1);
        return runs.clearBefore(
                who,
                groupId,
                jobId,
                services.backend()
                        .now()
                        .atZone(services.backend().zone())
                        .minusMonths(months)
                        .toInstant());
    }

    private static Set<RunState> states(int logStatus) {
        return switch (logStatus) {
            case 1 -> EnumSet.of(RunState.SUCCEEDED);
            case 2 -> EnumSet.range(RunState.SKIPPED, RunState.FAILED);
            case 3 -> EnumSet.range(RunState.SCHEDULED, RunState.STOPPING);
            default -> Set.of();
        };
    }

    private List<Instant> period(String text) {
        String[] ends = text.split(" - ", -1);
        try {
            if (ends.length == 2) {
                return Stream.of(ends)
                        .map(end -> LocalDateTime.parse(end.strip(), Views.WALL_TIME)
                                .atZone(services.backend().zone())
                                .toInstant())
                        .toList();
            }
        } catch (DateTimeParseException e) {
            throw malformed(text);
        }
        throw malformed(text);
    }

    private static InvalidInput malformed(String text) {
        return new InvalidInput(
                "", Phrase.of("input.expected", "yyyy-MM-dd HH:mm:ss - yyyy-MM-dd HH:mm:ss", Words.quote(text)));
    }
}
