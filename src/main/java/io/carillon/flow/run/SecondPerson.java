package io.carillon.flow.run;

import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.input.Phrase;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Optional;
import java.util.stream.Stream;

/** Who may not sign for a flow run, because they asked for its work or defined it. A resume repeats nothing, so it does not count. */
public final class SecondPerson {
    private SecondPerson() {}

    /** Why {@code who} is no second person, if they are none. */
    public static Future<Optional<Phrase>> objection(Tx tx, FlowRun run, String who) {
        String person = Principal.person(who);
        if (isAmong(person, Stream.ofNullable(run.occasion().by()))) {
            return Future.succeededFuture(Optional.of(Phrase.of("flow.triggeredIt", person)));
        }
        return FlowVersionStore.editors(tx, run.version())
                .compose(editors -> isAmong(person, editors.stream())
                        ? Future.succeededFuture(Optional.of(Phrase.of("flow.editedIt", person)))
                        : StepRerunStore.askedBy(tx, run.id())
                                .map(names -> isAmong(person, names.stream())
                                        ? Optional.of(Phrase.of("flow.reranIt", person))
                                        : Optional.empty()));
    }

    private static boolean isAmong(String person, Stream<String> names) {
        return names.map(Principal::person).anyMatch(person::equals);
    }
}
