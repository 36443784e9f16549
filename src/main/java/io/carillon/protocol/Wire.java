package io.carillon.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The paths, headers and limits that both sides agree on. */
public final class Wire {
    public static final String TOKEN_HEADER = "XXL-JOB-ACCESS-TOKEN";
    public static final String GROUP_HEADER = "XXL-JOB-APPNAME";
    public static final String CONTENT_TYPE = "application/json;charset=UTF-8";

    /** XXL-JOB's own wording, which its tools match on. */
    public static final String WRONG_TOKEN = "The access token is wrong.";

    // Executor to scheduler.
    public static final String REGISTRY = "/api/registry";
    public static final String REGISTRY_REMOVE = "/api/registryRemove";
    public static final String REPORT = "/api/report";
    public static final String CALLBACK = "/api/callback";

    // Scheduler to executor.
    public static final String RUNS = "/runs";
    public static final String RECALL = "/recall";
    public static final String STOP = "/stop";
    public static final String HAND_BACK = "/handBack";
    public static final String ASK = "/ask";
    public static final String RECENT = "/recent";
    public static final String LOG_PAGE = "/logPage";
    public static final String BEAT = "/beat";
    public static final String IDLE_BEAT = "/idleBeat";
    public static final String RUN = "/run";
    public static final String TRIGGER = "/trigger";
    public static final String KILL = "/kill";
    public static final String LOG = "/log";

    public static final String BATCH_FEATURE = "batch";

    /** The executor answers {@link #ASK} and {@link #RECENT}. */
    public static final String MEMORY_FEATURE = "memory";

    /** The executor fills in the secrets that a run's {@code paramParts} name. */
    public static final String SECRETS_FEATURE = "secrets";

    /** The executor takes batches for the instance {@link #rehearsing}, and runs no handler for them. */
    public static final String REHEARSAL_FEATURE = "rehearsal";

    public static final int MAX_BATCH_RUNS = 1000;
    public static final int MAX_REPORT_ITEMS = 2000;

    /** A sender closes a batch or report once the {@code weight()} of its items reaches this. */
    public static final int BATCH_BYTES = 4 << 20;

    /** What a receiver takes: well above {@link #BATCH_BYTES}, which the last item may overshoot. */
    public static final int MAX_BODY_BYTES = 16 << 20;

    /** Bounds the objects that a body of tiny values would make. Ten thousand jobs with every field have half as many. */
    public static final int MAX_JSON_TOKENS = 2_000_000;

    public static final int MAX_PARAM_LENGTH = 64 << 10;
    public static final int LOG_TAIL_BYTES = 64 << 10;
    public static final int MAX_LOG_PAGE_BYTES = 1 << 20;

    private Wire() {}

    /** The URL of a call at an address, with or without its trailing slash. */
    public static String url(String address, String path) {
        return address.endsWith("/") ? address + path.substring(1) : address + path;
    }

    /** Whom a rehearsal is addressed to. An executor that knows nothing of them takes it for another instance. */
    public static String rehearsing(String instance) {
        return "rehearsal of " + instance;
    }

    /** Compares in a time that does not depend on the expected token. */
    public static boolean tokenMatches(String expected, @Nullable String presented) {
        return presented != null && MessageDigest.isEqual(presented.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
