package io.carillon.engine.port;

import io.carillon.core.cluster.HeldSlices;
import io.vertx.core.Future;

/** The live rows, of which dispatch's memory is a cache. */
public interface RunStorage {
    /** Writes those of the batch's runs whose slices the node still holds. After a failure, any of it may have committed. */
    Future<Written> write(WriteBatch batch);

    /** Memory may be wrong about these slices, so they are to be given up, taken again and loaded. */
    void reload(HeldSlices slices);
}
