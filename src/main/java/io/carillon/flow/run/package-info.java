/**
 * Runs flows on the fires and runs of jobs. A flow's own run stays live while its flow run goes on, which gives flows
 * the engine's schedules, overlap and history; each step is a fire of its job.
 *
 * <p>Nothing is kept in memory. A flow run changes only under its row lock, and in the transaction that stores the
 * cause: the flow's turn, a step's result, or an operator's request. So a step starts once, whichever nodes store its
 * parents' results, and a crash leaves nothing to repair. A step has at most one live fire.
 */
@NullMarked
package io.carillon.flow.run;

import org.jspecify.annotations.NullMarked;
