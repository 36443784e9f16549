package io.carillon.server.config;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Every setting of a node, with its spelling in a file, in the environment and on the command line. */
public enum Setting {
    HOST("host"),
    PORT("port"),
    DATA_DIR("dataDir"),
    DATABASE("database"),
    ZONE("zone"),
    HOLD("hold"),
    ADMIN_TOKEN("adminToken"),
    ADMIN_PASSWORD("adminPassword"),
    METRICS_TOKEN("metricsToken"),
    ENCRYPTION_KEY("encryptionKey"),
    PREVIOUS_ENCRYPTION_KEY("previousEncryptionKey"),
    BASE_PATH("basePath"),
    PUBLIC_URL("publicUrl"),
    TRUST_PROXY("trustProxy"),
    TLS_CERT("tls.cert"),
    TLS_KEY("tls.key"),
    EXECUTOR_TRUST("executorTrust"),
    MISFIRE_THRESHOLD("misfireThreshold"),
    RETENTION("retention"),
    HEARTBEAT_URL("heartbeatUrl"),
    OTLP_ENDPOINT("otlpEndpoint"),
    OIDC_ISSUER("oidc.issuer"),
    OIDC_CLIENT_ID("oidc.clientId"),
    OIDC_CLIENT_SECRET("oidc.clientSecret"),
    OIDC_SCOPES("oidc.scopes"),
    OIDC_NAME_CLAIM("oidc.nameClaim"),
    OIDC_GROUPS_CLAIM("oidc.groupsClaim"),
    OIDC_ROLES("oidc.roles"),
    OIDC_SESSION_LIFETIME("oidc.sessionLifetime"),
    OIDC_TOKEN_LIFETIME("oidc.tokenLifetime"),
    OIDC_PASSWORD_LOGIN("oidc.passwordLogin"),
    LOG_FORMAT("logFormat"),
    LOG_LEVEL("logLevel"),
    NODE_NAME("nodeName");

    static final String PREFIX = "CARILLON_";

    private final String key;

    Setting(String key) {
        this.key = key;
    }

    /** A dot parts an object from its field. */
    public String key() {
        return key;
    }

    public String variable() {
        return PREFIX + name();
    }

    public String flag() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static List<String> topLevelKeys() {
        return Arrays.stream(values())
                .map(setting -> setting.key.split("\\.", 2)[0])
                .distinct()
                .toList();
    }
}
