package io.carillon.engine.signal;

import io.carillon.protocol.RunBatchReply;
import java.util.Map;

/** What is known of a {@link Delivery} afterwards. */
public sealed interface Receipt {
    /** The executor has every run but those refused. */
    record Taken(Map<Long, RunBatchReply.Why> refused) implements Receipt {}

    /** A stock executor will not run it, for a reason that lies with the job. */
    record Rejected(String reason) implements Receipt {}

    /** None of the runs started, and the executor is of no use at present. */
    record NotTaken(String reason) implements Receipt {}

    /** The lease may have ended, so nothing was sent. */
    record Fenced() implements Receipt {}

    /** The runs may or may not have arrived. */
    record Unknown(String reason) implements Receipt {}
}
