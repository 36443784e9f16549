package io.carillon.engine.signal;

import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.TooLarge;
import io.carillon.input.Phrase;
import io.carillon.platform.net.CallFailure;
import io.carillon.platform.net.NotSent;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.Wire;
import java.util.HashMap;
import java.util.Map;

/** What is known of a {@link Delivery} afterwards. */
public sealed interface Receipt {
    /** The executor has every run but those refused. */
    record Taken(Map<Long, RunBatchReply.Why> refused) implements Receipt {}

    /** A stock executor will not run it, for a reason that lies with the job. */
    record Rejected(String reason) implements Receipt {}

    /** None of the runs started, and the executor is of no use at present. */
    record NotTaken(Phrase reason) implements Receipt {}

    /** The lease may have ended, so nothing was sent. */
    record Fenced() implements Receipt {}

    /** The runs may or may not have arrived. */
    record Unknown(Phrase reason) implements Receipt {}

    /** The executor, or a proxy before it, refused the request for its size. None of the runs started. */
    record Oversized() implements Receipt {}

    /** From the reply to a batch. */
    static Receipt of(Reply reply) {
        if (!reply.isOk()) {
            String refusal = ExecutorClient.refusal(reply);
            // Any other refusal could have come after part of the batch was accepted.
            return reply.wrongInstance() || refusal.equals(Wire.WRONG_TOKEN)
                    ? new NotTaken(Phrase.verbatim(refusal))
                    : new Unknown(Phrase.verbatim(refusal));
        }
        Map<Long, RunBatchReply.Why> refused = new HashMap<>();
        RunBatchReply.fromJson(reply.fields()).refused().forEach(refusal -> refused.put(refusal.id(), refusal.why()));
        return new Taken(refused);
    }

    static Receipt failed(Throwable failure) {
        if (failure instanceof TooLarge) {
            return new Oversized();
        }
        Phrase reason = CallFailure.explain(failure);
        return failure instanceof NotSent ? new NotTaken(reason) : new Unknown(reason);
    }
}
