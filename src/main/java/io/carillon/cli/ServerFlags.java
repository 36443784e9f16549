package io.carillon.cli;

import io.carillon.server.config.ConfigSources;
import io.carillon.server.config.Setting;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/**
 * A node's flags. They stay text, to be checked with the other sources of each {@link Setting}. Tokens and passwords
 * have no flag, because every user of a machine can read its command lines.
 */
final class ServerFlags {
    @Option(names = "--config", paramLabel = "FILE", description = "Settings, as YAML or (named *.json) JSON.")
    @Nullable
    Path config;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Address to listen on. Default: 127.0.0.1.")
    @Nullable
    String host;

    @Option(names = "--port", paramLabel = "PORT", description = "0 picks a free one. Default: 8080.")
    @Nullable
    String port;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "For the embedded database and generated secrets. Default: carillon-data.")
    @Nullable
    String dataDir;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "postgresql://user:password@host:5432/db. Default: an embedded server.")
    @Nullable
    String database;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The installation's time zone. Default: the host's at the first start.")
    @Nullable
    String zone;

    @Option(names = "--hold", description = "Start with firing held, as after restoring a backup.")
    boolean hold;

    @Option(names = "--base-path", paramLabel = "PATH", description = "The prefix under which a proxy serves the node.")
    @Nullable
    String basePath;

    @Option(names = "--public-url", paramLabel = "URL", description = "Where people reach the console, for links.")
    @Nullable
    String publicUrl;

    @Option(names = "--trust-proxy", description = "Believe the X-Forwarded-* headers of requests.")
    boolean trustProxy;

    @Option(names = "--tls-cert", paramLabel = "PEM", description = "Serve HTTPS with this certificate chain.")
    @Nullable
    String tlsCert;

    @Option(names = "--tls-key", paramLabel = "PEM", description = "The certificate's private key.")
    @Nullable
    String tlsKey;

    @Option(
            names = "--executor-trust",
            paramLabel = "PEM",
            description = "The authority that signs executors' certificates.")
    @Nullable
    String executorTrust;

    @Option(
            names = "--misfire-threshold",
            paramLabel = "TIME",
            description = "Later than this after an outage is a misfire. Default: 5s.")
    @Nullable
    String misfireThreshold;

    @Option(names = "--retention", paramLabel = "TIME", description = "How long history is kept. Default: 30d.")
    @Nullable
    String retention;

    @Option(
            names = "--heartbeat-url",
            paramLabel = "URL",
            description = "An outside monitor to call while scheduling works.")
    @Nullable
    String heartbeatUrl;

    @Option(
            names = "--otlp-endpoint",
            paramLabel = "URL",
            description = "An OpenTelemetry collector to send traces to, such as http://collector:4318.")
    @Nullable
    String otlpEndpoint;

    @Option(names = "--node-name", paramLabel = "NAME", description = "Default: the machine's name.")
    @Nullable
    String nodeName;

    @Option(names = "--log-format", paramLabel = "FORMAT", description = "text (default) or json.")
    @Nullable
    String logFormat;

    @Option(names = "--log-level", paramLabel = "LEVEL", description = "debug, info (default), warn or error.")
    @Nullable
    String logLevel;

    ConfigSources sources(CommandSpec command) {
        return sources(config, command);
    }

    /** For any command whose flags are named as settings are. */
    static ConfigSources sources(@Nullable Path config, CommandSpec command) {
        Map<Setting, String> flags = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            OptionSpec given = command.commandLine().getParseResult().matchedOption(setting.flag());
            if (given != null) {
                flags.put(setting, String.valueOf(given.<Object>getValue()));
            }
        }
        return new ConfigSources(config, System.getenv(), flags);
    }
}
