package io.carillon.spring.impl;

import io.carillon.client.ClientOptions;
import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.impl.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStore;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;
import org.springframework.core.env.Environment;

/** The {@code carillon.*} properties: one for each of the executor's options, and the starter's own. */
final class StarterProperties {
    private static final Map<String, String> RENAMED =
            Map.of("token", "groupToken", "previousToken", "previousGroupToken");

    private final Binder binder;

    StarterProperties(Environment environment) {
        List<ConfigurationPropertySource> sources = new ArrayList<>();
        ConfigurationPropertySources.get(environment)
                .forEach(source -> sources.add(
                        isServiceLink(source)
                                ? source.filter(name -> !name.toString().equals("carillon.port"))
                                : source));
        binder = new Binder(sources, new PropertySourcesPlaceholdersResolver(environment));
    }

    /** The property of an option, or of a part of one such as {@code httpHosts[1]}. */
    static String nameOf(String option) {
        return "carillon."
                + RENAMED.getOrDefault(option, option)
                        .replaceAll("[A-Z]", "-$0")
                        .toLowerCase(Locale.ROOT);
    }

    ExecutorOptions options() {
        Map<String, Object> options = new HashMap<>();
        for (String key : Settings.KEYS) {
            String name = nameOf(key);
            Object value = switch (key) {
                case "group" -> group();
                case "scheduler", "allowScripts", "httpHosts", "fileFolders" -> String.join(",", list(name));
                case "drainTimeout" ->
                    binder.bind(name, Duration.class)
                            .map(time -> time.toMillis() + "ms")
                            .orElse("");
                case "labels" ->
                    text(name).isEmpty()
                            ? binder.bind(name, Bindable.mapOf(String.class, String.class))
                                    .orElse(Map.of())
                            : text(name);
                default -> text(name);
            };
            options.put(key, value);
        }
        return ExecutorOptions.from(options).secrets(this::secret);
    }

    /** Only what stands under {@code carillon.secrets}, so that a job cannot name the application's other properties. */
    private @Nullable String secret(String name) {
        ConfigurationPropertyName property = ConfigurationPropertyName.adapt("carillon.secrets." + name, '.');
        return binder.bind(property, Bindable.of(String.class)).orElse(null);
    }

    String group() {
        return binder.bind("carillon.group", String.class)
                .orElse(text("spring.application.name"))
                .strip();
    }

    /** Spring Boot leaves a placeholder without a value as it is, and its text would be a token that anybody knows. */
    void requireResolvedTokens() {
        for (String name : List.of(nameOf("token"), nameOf("previousToken"), "carillon.api-token")) {
            if (text(name).matches("\\$\\{[\\w.-]+}")) {
                throw new IllegalStateException(name + ": the placeholder " + text(name) + " has no value");
            }
        }
    }

    boolean hasApiToken() {
        return !text("carillon.api-token").isEmpty();
    }

    ClientOptions clientOptions() {
        try {
            ClientOptions options =
                    ClientOptions.of(String.join(",", list("carillon.scheduler")), text("carillon.api-token"));
            String authorities = text("carillon.tls-ca");
            return authorities.isEmpty() ? options : options.withTls(trusting(Path.of(authorities)));
        } catch (IllegalArgumentException e) {
            throw new IllegalStateException("carillon.scheduler and carillon.api-token: " + e.getMessage(), e);
        }
    }

    boolean capturesLogs() {
        return binder.bind("carillon.capture-logs", Boolean.class).orElse(true);
    }

    /** What the console shows as the place where the jobs are declared. */
    String source() {
        return "code:" + binder.bind("spring.application.name", String.class).orElse(group());
    }

    private static SSLContext trusting(Path pemFile) {
        PemSslStore authorities = PemSslStore.load(
                PemSslStoreDetails.forCertificates(pemFile.toUri().toString()));
        return SslBundle.of(new PemSslStoreBundle(null, authorities)).createSslContext();
    }

    private String text(String name) {
        return binder.bind(name, String.class).orElse("").strip();
    }

    private List<String> list(String name) {
        return binder.bind(name, Bindable.listOf(String.class)).orElse(List.of());
    }

    /** Kubernetes sets CARILLON_PORT=tcp://… in every pod beside a service named carillon. */
    private static boolean isServiceLink(ConfigurationPropertySource source) {
        ConfigurationProperty port = source.getConfigurationProperty(ConfigurationPropertyName.of("carillon.port"));
        return port != null && String.valueOf(port.getValue()).startsWith("tcp://");
    }
}
