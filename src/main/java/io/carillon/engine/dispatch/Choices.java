package io.carillon.engine.dispatch;

import io.carillon.core.group.Abilities;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Action;
import io.carillon.core.job.JobSpec;
import io.carillon.core.run.LiveRun;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.protocol.Wire;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Those of a group's reachable executors that have what some jobs need. */
final class Choices {
    /** What a job needs of an executor. */
    record Needs(@Nullable String handler, @Nullable String language, Map<String, String> labels, boolean secrets) {
        static Needs of(JobSpec spec, LiveRun run) {
            return new Needs(
                    spec.action() instanceof Action.Handler handler ? handler.name() : null,
                    spec.action() instanceof Action.Script script ? Words.of(script.language()) : null,
                    spec.labels(),
                    run.fire().detail().paramFor(spec).namesSecrets());
        }

        boolean areMetBy(Executor executor) {
            return fits(executor) && (!secrets || executor.speaks(Wire.SECRETS_FEATURE));
        }

        boolean fits(Executor executor) {
            return hasAction(executor) && (labels.isEmpty() || executor.hasLabels(labels));
        }

        /** The protocol lets an executor announce nothing, and it is then tried with everything. */
        boolean hasAction(Executor executor) {
            Abilities said = executor.abilities();
            return (handler != null && executor.hasHandler(handler))
                    || (language != null && executor.allowsScript(language))
                    || (said.handlers().isEmpty() && said.scripts().isEmpty());
        }
    }

    /** The handlers that executors have only when an option switches them on. */
    private static final Map<String, String> BUILT_IN = Map.of("command", "allowCommand", "http", "httpHosts");

    private final Needs needs;
    private List<Executor> all = List.of();
    private List<Executor> withRoom = List.of();
    private long emptySince;

    Choices(Needs needs, long now) {
        this.needs = needs;
        emptySince = now;
    }

    /** In routing order. The same list until they change. */
    List<Executor> all() {
        return all;
    }

    /** Those to choose from: the ones with room, or all if none has any. */
    List<Executor> candidates() {
        return withRoom.isEmpty() ? all : withRoom;
    }

    boolean hasRoom() {
        return !withRoom.isEmpty();
    }

    /** By {@link Closure#openTicks}, and meaningful while there is none. */
    long emptySince() {
        return emptySince;
    }

    void refresh(List<Executor> reachable, Predicate<Executor> hasRoom, long now) {
        List<Executor> able = reachable.stream().filter(needs::areMetBy).toList();
        if (!able.equals(all)) {
            all = able;
            emptySince = now;
        }
        List<Executor> roomy = all.stream().filter(hasRoom).toList();
        withRoom = roomy.size() == all.size() ? all : roomy;
    }

    /** Why there is none, among these that are reachable. */
    Phrase lack(String group, List<Executor> reachable) {
        if (reachable.stream().anyMatch(needs::fits)) {
            return Phrase.of("dispatch.noSecrets", group);
        }
        if (reachable.stream().anyMatch(needs::hasAction)) {
            List<String> labels = new TreeMap<>(needs.labels())
                    .entrySet().stream().map(String::valueOf).toList();
            return Phrase.of("dispatch.noLabels", group, Phrase.listing(labels));
        }
        if (needs.handler() == null) {
            return Phrase.of("dispatch.noLanguage", group, String.valueOf(needs.language()));
        }
        String option = BUILT_IN.get(needs.handler());
        return option == null
                ? Phrase.of("dispatch.noHandler", group, needs.handler())
                : Phrase.of("dispatch.noBuiltIn", group, needs.handler(), option);
    }
}
