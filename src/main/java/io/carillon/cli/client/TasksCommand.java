package io.carillon.cli.client;

import io.carillon.client.ApiRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tasks", description = "List, show, set and cancel the delayed tasks of a job.")
public final class TasksCommand {
    @Command(description = "List a job's tasks.")
    int list(
            @Parameters(paramLabel = "JOB", description = Named.HELP) String job,
            @Option(
                            names = "--state",
                            paramLabel = "STATE",
                            description = "pending (the default), cancelled, started or failed.")
                    @Nullable
                    String state,
            @Option(names = "--prefix", paramLabel = "TEXT", description = "The start of the key.") @Nullable
                    String prefix,
            @Option(names = "--limit", paramLabel = "N", defaultValue = "20", description = "Default: 20.") int limit,
            @Mixin Client client) {
        return client.run((api, out) -> out.list(
                api.list(Named.JOB.path(api, job) + "/tasks", Api.fields("state", state, "prefix", prefix), limit),
                "KEY,STATE,AT,FIRE,PARAM",
                task -> List.of(
                        task.text("key"),
                        task.text("state"),
                        task.time("at"),
                        task.text("fireId"),
                        task.text("param"))));
    }

    @Command(description = "Show a task.")
    int show(
            @Parameters(paramLabel = "JOB", description = Named.HELP) String job,
            @Parameters(paramLabel = "KEY") String key,
            @Mixin Client client) {
        return client.run((api, out) -> {
            Item task = api.get(path(api, job, key));
            return out.show(task, () -> out.details(task));
        });
    }

    @Command(description = "Make a task, or change a pending one. Exits with 6 if it has started.")
    int set(
            @Parameters(paramLabel = "JOB", description = Named.HELP) String job,
            @Parameters(paramLabel = "KEY") String key,
            @Option(names = "--at", paramLabel = "INSTANT", description = "Such as 2027-01-31T18:30:00+08:00.")
                    @Nullable
                    String at,
            @Option(names = "--in", paramLabel = "DURATION", description = "Such as 30m.") @Nullable String in,
            @Option(
                            names = "--param",
                            paramLabel = "TEXT",
                            description = "In place of the job's parameter. Without it, a pending task keeps its own.")
                    @Nullable
                    String param,
            @Mixin Client client) {
        return client.run((api, out) -> tell(
                out,
                api.send(ApiRequest.change("PUT", path(api, job, key), Api.fields("at", at, "in", in, "param", param))
                        .resendable())));
    }

    @Command(description = "Cancel a task. Exits with 6 if it has started.")
    int cancel(
            @Parameters(paramLabel = "JOB", description = Named.HELP) String job,
            @Parameters(paramLabel = "KEY") String key,
            @Mixin Client client) {
        return client.run((api, out) -> tell(
                out,
                api.send(ApiRequest.change("DELETE", path(api, job, key), null).resendable())));
    }

    private static String path(Api api, String job, String key) {
        return Named.JOB.path(api, job) + "/tasks/" + Api.segment(key);
    }

    private static Exit tell(Output out, Item task) {
        boolean started = !task.text("fireId").isEmpty();
        String standing = started
                ? " had started as fire " + task.text("fireId") + ", which is "
                : ", due " + task.time("at") + ", is ";
        out.show(task, () -> out.line("Task " + task.text("key") + standing + task.text("state")));
        return started ? Exit.CONFLICT : Exit.OK;
    }
}
