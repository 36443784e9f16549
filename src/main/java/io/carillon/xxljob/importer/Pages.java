package io.carillon.xxljob.importer;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import java.util.function.Function;

/** Rows of the source that need not fit in memory together. */
public interface Pages<T> {
    /** Empty once there are no more. */
    Future<List<T>> next();

    /** Stores each page while the following one is read. Gives the sum of what {@code store} gave. */
    default Future<Long> drain(Function<List<T>, Future<Integer>> store) {
        Promise<Long> done = Promise.promise();
        next().onComplete(first -> drain(first, 0, store, done), done::fail);
        return done.future();
    }

    /** Callbacks, since a chain of composed futures would grow with the number of pages. */
    private void drain(List<T> page, long sum, Function<List<T>, Future<Integer>> store, Promise<Long> done) {
        if (page.isEmpty()) {
            done.complete(sum);
            return;
        }
        Future<List<T>> following = next();
        Future<Integer> stored = Future.succeededFuture(page).compose(store);
        Future.join(following, stored)
                .onComplete(both -> drain(following.result(), sum + stored.result(), store, done), done::fail);
    }
}
