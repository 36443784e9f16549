package io.carillon.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(VertxExtension.class)
class ConfigSourcesTest {
    private static Vertx vertx;

    @TempDir
    Path directory;

    @BeforeAll
    static void share(Vertx shared) {
        vertx = shared;
    }

    @Test
    void theDefaultsAreLoopbackAndHoldNoSecret() {
        ServerConfig config = new ConfigSources(null, Map.of(), Map.of()).load(vertx);
        assertThat(config.host()).isEqualTo("127.0.0.1");
        assertThat(config.port()).isEqualTo(8080);
        assertThat(config.basePath()).isEmpty();
        assertThat(config.retention()).isEqualTo(Duration.ofDays(30));
        assertThat(config.database()).isNull();
        assertThat(config.adminToken()).isNull();
        assertThat(config.adminPassword()).isNull();
    }

    @Test
    void flagsBeatVariablesWhichBeatTheFile() throws IOException {
        Path pem = file("key.pem", "");
        Path file = file("c.yaml", "port: 1\nnodeName: file\nbasePath: jobs/\ntls: {cert: '" + pem + "'}\n");
        Map<String, String> variables =
                Map.of("CARILLON_PORT", "2", "CARILLON_NODE_NAME", "variable", "CARILLON_TLS_KEY", pem.toString());
        ServerConfig config = new ConfigSources(file, variables, Map.of(Setting.PORT, "3")).load(vertx);
        assertThat(config.port()).isEqualTo(3);
        assertThat(config.nodeName()).isEqualTo("variable");
        assertThat(config.basePath()).isEqualTo("/jobs");
        assertThat(config.tls()).isEqualTo(new ServerConfig.Tls(pem, pem));
    }

    @Test
    void yamlValuesStayAsTypedAndSecretsUnprinted() throws IOException {
        ServerConfig config = load(
                file("c.yml", "adminPassword: 0123\nadminToken: 22:30\nnodeName: no\nmetricsToken: null\nhold: TRUE"));
        assertThat(config.adminPassword()).isEqualTo("0123");
        assertThat(config.adminToken()).isEqualTo("22:30");
        assertThat(config.nodeName()).isEqualTo("no");
        assertThat(config.metricsToken()).isNull();
        assertThat(config.hold()).isTrue();
        assertThat(config.toString()).doesNotContain("0123", "22:30");
    }

    @ParameterizedTest
    @CsvSource({"c.yaml,UTF-8", "c.yaml,UTF-16LE", "C.JSON,UTF-8", "c.json,UTF-16LE"})
    void aFileSavedOnWindowsReadsTheSame(String name, String charset) throws IOException {
        String text = name.endsWith("yaml") ? "\r\nnodeName: 北京\r\n" : "{\r\n\t\"nodeName\": \"北京\"\r\n}\r\n";
        Path file = Files.writeString(directory.resolve(name), "\uFEFF" + text, Charset.forName(charset));
        assertThat(load(file).nodeName()).isEqualTo("北京");
    }

    @Test
    void aFileOfCommentsChangesNothing() throws IOException {
        assertThat(load(file("c.yaml", "# port: 1\n")).port()).isEqualTo(8080);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c.yaml | prot: 1                  | c.yaml: prot: unknown field; did you mean "port"?
            c.yaml | port: eighty             | c.yaml: port: expected a whole number from 0 to 65535
            c.yaml | port: [1]                | got a list
            c.yaml | hold: yes                | hold: expected true or false
            c.yaml | retention: 30            | retention: expected a duration
            c.yaml | host: localhost:80       | host: expected a host name
            c.yaml | basePath: /a/../b        | basePath: expected a path
            c.yaml | publicUrl: example       | publicUrl: expected an http
            c.yaml | tls: {cret: a}           | tls.cret: unknown field
            c.yaml | tls: {cert: /none}       | tls.cert: cannot read the file
            c.yaml | {port: 1, port: 2}       | duplicate key port
            c.yaml | - port                   | c.yaml: expected an object
            c.json | {"port": 1, "port": 2}   | line 1: Duplicate field 'port'
            c.json | {"port": true}           | port: expected a whole number
            c.json | {"port":                 | c.json: line 1
            """)
    void aBadFileIsRefusedByKey(String name, String text, String message) {
        assertThatThrownBy(() -> load(file(name, text)))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CARILLON_DATBASE  | x                                | CARILLON_DATBASE: unknown environment variable; did you mean "CARILLON_DATABASE"?
            CARILLON_DATABASE | ''                               | CARILLON_DATABASE: expected postgresql://
            CARILLON_DATABASE | postgres://a@localhost?sslmode=x | CARILLON_DATABASE: sslmode: expected disable
            CARILLON_ZONE     | Asia/Shangai                     | CARILLON_ZONE: expected a time zone
            """)
    void aBadVariableIsRefusedByName(String name, String value, String message) {
        assertThatThrownBy(() -> new ConfigSources(null, Map.of(name, value), Map.of()).load(vertx))
                .hasMessageStartingWith(message);
    }

    @Test
    void aBadFlagIsRefusedByName() {
        assertThatThrownBy(() -> new ConfigSources(null, Map.of(), Map.of(Setting.LOG_FORMAT, "xml")).load(vertx))
                .hasMessage("--log-format: expected text or json; got \"xml\"");
    }

    @Test
    void variablesOfKubernetesScriptsAndOtherCommandsArePassedOver() {
        Map<String, String> variables = Map.of(
                "CARILLON_PORT", "tcp://127.0.0.1:80",
                "CARILLON_DATABASE_PORT", "tcp://127.0.0.1:5432",
                "CARILLON_PORT_80_TCP_ADDR", "127.0.0.1",
                "CARILLON_DB_SERVICE_PORT_SQL", "5432",
                "CARILLON_URL", "http://127.0.0.1",
                "CARILLON_GROUP_TOKEN", "t",
                "CARILLON_TEST_MYSQL", "m",
                "CARILLON_RUN_ID", "7");
        assertThat(new ConfigSources(null, variables, Map.of()).load(vertx).port())
                .isEqualTo(8080);
    }

    private static ServerConfig load(Path file) {
        return new ConfigSources(file, Map.of(), Map.of()).load(vertx);
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }
}
