package io.carillon.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** One flag for each of the executor library's options but its tokens. They stay text, for the library to check. */
final class ExecutorFlags {
    @Option(names = "--scheduler", required = true, paramLabel = "URL[,URL]", description = "The scheduler's nodes.")
    @Nullable
    String scheduler;

    @Option(names = "--group", required = true, paramLabel = "NAME", description = "The group to join.")
    @Nullable
    String group;

    @Option(names = "--port", paramLabel = "PORT", description = "0 picks a free one. Default: 9999.")
    @Nullable
    String port;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "For run logs and undelivered results. Default: carillon-executor.")
    @Nullable
    String dataDir;

    @Option(
            names = "--allow-scripts",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "LANGUAGES",
            description =
                    "Run script jobs, in all languages or those listed. Whoever edits them can run any code as this user.")
    @Nullable
    String allowScripts;

    @Option(
            names = "--allow-command",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "BOOLEAN",
            description = "The command handler. Default: on if shell scripts are allowed.")
    @Nullable
    String allowCommand;

    @Option(
            names = "--http-hosts",
            paramLabel = "HOST[,HOST]",
            description = "Turn on the http handler for these hosts.")
    @Nullable
    String httpHosts;

    @Option(
            names = "--file-folders",
            paramLabel = "DIR[,DIR]",
            description = "Turn on the file handler, which waits for files in these folders.")
    @Nullable
    String fileFolders;

    @Option(
            names = "--secrets-dir",
            paramLabel = "DIR",
            description = "Offer each file here as a secret, beside the CARILLON_SECRET_* variables.")
    @Nullable
    String secretsDir;

    @Option(
            names = "--ip",
            paramLabel = "ADDRESS",
            description = "Address to advertise. Default: the one that reaches the scheduler.")
    @Nullable
    String ip;

    @Option(
            names = "--address",
            paramLabel = "URL",
            description = "Whole URL to advertise, behind a proxy or a port mapping.")
    @Nullable
    String address;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Address to listen on. Default: the advertised one.")
    @Nullable
    String host;

    @Option(
            names = "--labels",
            paramLabel = "NAME=VALUE[,...]",
            description = "What jobs can require, such as zone=east.")
    @Nullable
    String labels;

    @Option(names = "--log-path", paramLabel = "DIR", description = "For run logs, if not the data directory.")
    @Nullable
    String logPath;

    @Option(
            names = "--log-retention-days",
            paramLabel = "DAYS",
            description = "Below 3 keeps all run logs. Default: 30.")
    @Nullable
    String logRetentionDays;

    @Option(
            names = "--workers",
            paramLabel = "COUNT",
            description = "Blocking handlers and scripts at once. Default: 200.")
    @Nullable
    String workers;

    @Option(
            names = "--max-async-runs",
            paramLabel = "COUNT",
            description = "Asynchronous handlers at once. Default: 50000.")
    @Nullable
    String maxAsyncRuns;

    @Option(
            names = "--max-queued-runs",
            paramLabel = "COUNT",
            description = "Runs that may wait for their turn. Default: 100000.")
    @Nullable
    String maxQueuedRuns;

    @Option(
            names = "--max-spool-megabytes",
            paramLabel = "MB",
            description = "Disk for undelivered results. Default: 256.")
    @Nullable
    String maxSpoolMegabytes;

    @Option(
            names = "--drain-timeout",
            paramLabel = "TIME",
            description = "How long a stop waits for running handlers. Default: 20s.")
    @Nullable
    String drainTimeout;

    @Option(names = "--tls-cert", paramLabel = "PEM", description = "Serve HTTPS with this certificate chain.")
    @Nullable
    String tlsCert;

    @Option(names = "--tls-key", paramLabel = "PEM", description = "The certificate's private key.")
    @Nullable
    String tlsKey;

    @Option(
            names = "--tls-ca",
            paramLabel = "PEM",
            description = "The authority that signs the scheduler's certificate.")
    @Nullable
    String tlsCa;

    /** Each of these flags that was given, such as {@code --data-dir}, with its value. */
    Map<String, String> given(CommandSpec command) {
        Map<String, String> given = new LinkedHashMap<>();
        for (OptionSpec flag :
                CommandSpec.forAnnotatedObject(new ExecutorFlags()).options()) {
            OptionSpec matched = command.commandLine().getParseResult().matchedOption(flag.longestName());
            if (matched != null) {
                given.put(flag.longestName(), matched.getValue());
            }
        }
        return given;
    }
}
