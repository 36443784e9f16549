package io.carillon.cli.client;

import io.carillon.client.CarillonClient;
import io.carillon.client.ClientOptions;
import io.carillon.platform.host.CannotStart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that all client commands share, and the frame that they run in. */
final class Client {
    private static final String USUAL_URL = "http://127.0.0.1:8080";
    private static final char UNDECODABLE = 0xFFFD;

    @Option(names = "--json", description = "Print JSON, for scripts.")
    boolean json;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "Nodes, parted by commas. Default: CARILLON_URL, or " + USUAL_URL + ".")
    @Nullable
    String url;

    @Option(names = "--token-file", paramLabel = "FILE", description = "Holds the API token. Default: CARILLON_TOKEN.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            description = "PEM certificates to trust. Default: SSL_CERT_FILE, or Java's.")
    @Nullable
    Path caFile;

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    /** Gives the exit code. */
    int run(BiFunction<Api, Output, Exit> work) {
        // A client logs nothing, so Vert.x's JSON classes need not start Logback, which takes a fifth of a command's
        // time.
        System.setProperty("vertx.logger-delegate-factory-class-name", "io.vertx.core.logging.JULLogDelegateFactory");
        Output out = new Output(json);
        try {
            requireDecodedArguments();
            Exit exit = work.apply(api(), out);
            out.finish();
            return exit.code;
        } catch (Failure failure) {
            out.remark("carillon: " + failure.getMessage());
            return failure.exit.code;
        }
    }

    /** Without a UTF-8 locale, Java has already garbled such an argument, and a job would run with it. */
    private void requireDecodedArguments() {
        for (String argument : Objects.requireNonNull(command)
                .root()
                .commandLine()
                .getParseResult()
                .originalArgs()) {
            if (argument.indexOf(UNDECODABLE) >= 0) {
                throw new Failure(Exit.BAD_INPUT, "an argument is not in this locale's encoding; set LC_ALL=C.UTF-8");
            }
        }
    }

    private Api api() {
        ClientOptions options =
                options().withPatience(Duration.ZERO).withTimeout(Api.PATIENCE).withLanguage(Locale.getDefault());
        String pem = caFile != null ? caFile.toString() : variable("SSL_CERT_FILE", "");
        boolean secure = options.nodes().stream().anyMatch(node -> node.startsWith("https:"));
        return new Api(
                new CarillonClient(secure && !pem.isEmpty() ? options.withTls(Trust.in(Path.of(pem))) : options));
    }

    private ClientOptions options() {
        try {
            return ClientOptions.of(url != null ? url : variable("CARILLON_URL", USUAL_URL), token());
        } catch (IllegalArgumentException e) {
            throw new Failure(
                    Exit.BAD_INPUT,
                    (url != null ? "--url" : "CARILLON_URL") + ": expected addresses such as " + USUAL_URL
                            + ", parted by commas");
        }
    }

    private String token() {
        String token;
        try {
            token = tokenFile == null
                    ? variable("CARILLON_TOKEN", "")
                    : Files.readString(tokenFile).replace("\uFEFF", "").strip();
        } catch (IOException e) {
            throw new Failure(Exit.BAD_INPUT, "--token-file: " + CannotStart.describe(e));
        }
        if (token.isEmpty()) {
            throw new Failure(
                    Exit.DENIED,
                    "no API token; set CARILLON_TOKEN or give --token-file. A node's first start writes one to admin-token in its data directory");
        }
        if (!token.matches("\\p{Print}+")) {
            throw new Failure(Exit.DENIED, "the API token must be one line of printable ASCII");
        }
        return token;
    }

    private static String variable(String name, String fallback) {
        String value = System.getenv(name);
        return value == null || value.isBlank() ? fallback : value.strip();
    }
}
