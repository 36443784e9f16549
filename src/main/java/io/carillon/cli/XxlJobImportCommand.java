package io.carillon.cli;

import io.carillon.core.job.JobSpec;
import io.carillon.group.GroupInput;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.server.Lifetime;
import io.carillon.server.config.ConfigSources;
import io.carillon.server.logging.LogFormat;
import io.carillon.server.logging.LogLevel;
import io.carillon.server.logging.Logs;
import io.carillon.xxljob.importer.ImportOrder;
import io.carillon.xxljob.source.SourceUrl;
import io.carillon.xxljob.source.Zones;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "xxl-job",
        description = "Import an XXL-JOB database, which is only read. Jobs arrive paused until --cut-over.",
        footer = "%nThe executors' token comes from XXL_JOB_ACCESS_TOKEN, and MySQL's password from the URL or from"
                + " MYSQL_PWD. Repeating the command is safe.")
final class XxlJobImportCommand implements Runnable {
    @Option(names = "--from", required = true, paramLabel = "URL", description = "mysql://user@host:3306/xxl_job")
    String from = "";

    @Option(
            names = "--zone",
            required = true,
            paramLabel = "ZONE",
            description = "The time zone of the old admin's JVM, which its crons follow.")
    String zone = "";

    @Option(
            names = "--database-zone",
            paramLabel = "ZONE",
            description = "The serverTimezone of its JDBC URL. Default: told from the data.")
    @Nullable
    String databaseZone;

    @Option(
            names = "--way-back",
            description = "Change nothing, and print the SQL that hands the jobs back to XXL-JOB.")
    boolean wayBack;

    @Option(names = "--dry-run", description = "Report what would be done, and store nothing.")
    boolean dryRun;

    @Option(
            names = "--history",
            arity = "0..1",
            fallbackValue = "30d",
            paramLabel = "TIME",
            description = "Also import the runs of this long ago. Without a time: 30d.")
    @Nullable
    String history;

    @Option(names = "--allow-weak-token", description = "Accept an empty token or default_token for the new groups.")
    boolean allowWeakToken;

    @Option(names = "--cut-over", description = "Resume the jobs that were running. Stop the old admin first.")
    boolean cutOver;

    @Option(
            names = "--group",
            paramLabel = "NAME",
            description = "Cut over, or hand back, only this group. Can be repeated.")
    List<String> groups = new ArrayList<>();

    @Option(
            names = "--catch-up",
            paramLabel = "TIME",
            description = "At cut-over, run the fires missed within this time. Default: 1h.")
    @Nullable
    String catchUp;

    @Option(names = "--force", description = "Cut over although the old admin seems to be up.")
    boolean force;

    @Option(names = "--database", paramLabel = "URL", description = "Carillon's database, as for the server.")
    @Nullable
    String database;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "The embedded database's; its server may be running. Default: carillon-data.")
    @Nullable
    String dataDir;

    @Option(names = "--config", paramLabel = "FILE", description = "The server's settings, if they name either.")
    @Nullable
    Path config;

    @Spec
    @Nullable
    CommandSpec command;

    @Override
    public void run() {
        Logs.configure(LogFormat.TEXT, LogLevel.WARN);
        Map<String, String> environment = System.getenv();
        SourceUrl url = source(environment);
        var request = new XxlJobImport.Request(
                url,
                new Zones(
                        new Value("--zone", zone).zone(),
                        databaseZone == null ? url.zone() : new Value("--database-zone", databaseZone).zone()),
                order(environment),
                new Value("--history", history).orNull(time -> time.duration(Duration.ofMinutes(1), JobSpec.LONGEST)),
                force);
        try (Lifetime lifetime = Lifetime.ofProcess()) {
            var run = new XxlJobImport(
                    lifetime,
                    request,
                    Objects.requireNonNull(command).commandLine().getOut());
            ConfigSources target = ServerFlags.sources(config, Objects.requireNonNull(command));
            if (wayBack) {
                run.wayBack(target, Set.copyOf(groups));
            } else {
                run.into(target);
            }
        }
    }

    private SourceUrl source(Map<String, String> environment) {
        return new Value("--from", from).parsed(url -> SourceUrl.parse(url, environment.getOrDefault("MYSQL_PWD", "")));
    }

    private ImportOrder order(Map<String, String> environment) {
        if (wayBack && (cutOver || dryRun || history != null)) {
            throw new InvalidInput("--way-back", Phrase.of("xxljob.wayBackAlone"));
        }
        if (!cutOver && ((!groups.isEmpty() && !wayBack) || catchUp != null || force)) {
            throw new InvalidInput("--cut-over", Phrase.of("xxljob.cutOverRequired"));
        }
        Duration window = new Value("--catch-up", catchUp)
                .or(Duration.ofHours(1), time -> time.duration(Duration.ZERO, JobSpec.LONGEST));
        return new ImportOrder(
                new Value(ImportOrder.TOKEN_VARIABLE, environment.get(ImportOrder.TOKEN_VARIABLE))
                        .orNull(GroupInput::token),
                allowWeakToken,
                dryRun,
                cutOver ? new ImportOrder.CutOver(Set.copyOf(groups), window) : null);
    }
}
