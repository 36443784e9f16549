package io.carillon.engine.routing;

import io.carillon.core.group.Executor;
import java.util.List;

/** One job's way of choosing an executor, with whatever it remembers between fires. */
interface Strategy {
    /** Gives an index into {@code executors}, which is not empty. */
    int pick(List<Executor> executors);
}
