package io.carillon.core;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.NewFire;
import io.carillon.core.group.Group;
import io.carillon.core.job.Job;
import io.vertx.core.Future;
import java.util.List;

/**
 * A feature's say in changes to what it does not own. It is asked inside the transaction, after the change was written,
 * and undoes it by failing with a {@link io.carillon.input.Refusal} or an {@link io.carillon.input.InvalidInput}.
 */
public interface Guard {
    /** Jobs that were created or edited. */
    default Future<?> jobsSaved(Work work, List<Job> jobs) {
        return Future.succeededFuture();
    }

    /** Jobs or flows that were deleted. */
    default Future<?> jobsDeleted(Work work, List<Job> jobs) {
        return Future.succeededFuture();
    }

    /** Fires of jobs or flows that are about to repeat earlier ones. */
    default Future<?> rerunning(Work work, List<NewFire> fires) {
        return Future.succeededFuture();
    }

    /** Fires that a bulk rerun has just made or repaired. */
    default Future<?> rerunInBulk(Work work, List<Fire> fires) {
        return Future.succeededFuture();
    }

    /** Fires of flows' steps that have just been repaired, or made to repeat a fire of the step that did not succeed. */
    default Future<?> stepsRunAgain(Work work, List<Fire> fires) {
        return Future.succeededFuture();
    }

    /** A group that was created or edited. */
    default Future<?> groupSaved(Work work, Group group) {
        return Future.succeededFuture();
    }
}
