package io.carillon.engine.port;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.run.Permit;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.Room;
import io.vertx.core.Future;
import java.util.List;

/** The live rows, of which dispatch's memory is a cache. */
public interface RunStorage {
    /** Writes those of the batch's runs whose slices the node still holds. After a failure, any of it may have committed. */
    Future<Written> write(WriteBatch batch);

    /** Reads on in jobs whose live runs were adopted in part, leaving out the runs that are known. */
    Future<Briefing> adoptMore(HeldSlices slices, List<Long> jobIds, List<Long> knownRunIds, Room room);

    /** Hands out the permits that are free, and gives all that were held before. This makes up for lost notices. */
    Future<List<Permit>> permits();

    /** Memory may be wrong about these slices, so they are to be given up, taken again and loaded. */
    void reload(HeldSlices slices);
}
