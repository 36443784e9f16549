package io.carillon.engine.dispatch;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobSpec;
import io.carillon.core.run.LiveRun;
import io.carillon.input.Words;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.Script;
import io.carillon.protocol.SecretParam;

/** A run as its executor is told it. */
final class RunRequests {
    private RunRequests() {}

    static RunRequest of(LiveRun run, Job job) {
        JobSpec spec = job.spec();
        FireDetail detail = run.fire().detail();
        SecretParam param = detail.paramFor(spec);
        return new RunRequest(
                run.id(),
                run.route(),
                run.fire().id(),
                job.id(),
                job.name(),
                spec.action() instanceof Action.Handler handler ? handler.name() : null,
                spec.action() instanceof Action.Script script
                        ? new Script(Words.of(script.language()), script.source(), job.scriptVersion())
                        : null,
                param.text(),
                run.fire().scheduledAt().toEpochMilli(),
                run.attempt(),
                run.shard().index(),
                run.shard().total(),
                spec.timeout() == null ? 0 : spec.timeout().toMillis(),
                detail.flowParam(),
                detail.businessDate(),
                detail.inputs(),
                cause(run.fire()),
                param.places(),
                detail.traceparent(),
                spec.sharing().priority());
    }

    /** The trigger, with what tells this fire from its job's others, so that it is known again after a failover. */
    private static String cause(Fire fire) {
        FireDetail detail = fire.detail();
        return switch (fire.trigger()) {
            case PARENT -> "parent:" + detail.sourceFireId();
            case FLOW -> "flow:" + detail.flowRunId() + ":" + detail.step();
            default -> Words.of(fire.trigger());
        };
    }
}
