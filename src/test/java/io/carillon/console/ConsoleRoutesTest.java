package io.carillon.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleRoutesTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static TestNode node;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(Setting.BASE_PATH, "/jobs"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void thePageAllowsOnlyItsOwnFiles() throws Exception {
        ApiReply page = get("/", "").expect(200);
        assertThat(page.header("Content-Type")).isEqualTo("text/html; charset=utf-8");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "script-src 'self';", "style-src 'self';", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void aPrefixWithoutItsSlashRedirects() throws Exception {
        assertThat(get("", "").expect(302).header("Location")).isEqualTo("/jobs/");
    }

    @Test
    void browsersRevalidateAndGetOnlyWhatChanged() throws Exception {
        ApiReply first = get("/console/main.js", "").expect(200);
        assertThat(first.header("Cache-Control")).isEqualTo("no-cache");
        assertThat(get("/console/main.js", "W/" + first.header("ETag"))
                        .expect(304)
                        .text())
                .isEmpty();
        get("/console/core/api.js", first.header("ETag")).expect(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shell", "python", "javascript", "powershell", "groovy"})
    void servesTheEditorsModes(String mode) throws Exception {
        assertThat(get("/console/lib/mode-" + mode + ".js", "").expect(200).text())
                .contains("defineMode");
    }

    @ParameterizedTest
    @ValueSource(strings = {"absent.js", "css", "types/ui.d.ts", "..%2Fconf%2Fdefaults.json", "lib/mode-absent.js"})
    void servesNothingElse(String name) throws Exception {
        get("/console/" + name, "").expect(404);
    }

    private static ApiReply get(String path, String knownEtag) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(node.url() + path))
                .header("If-None-Match", knownEtag)
                .build();
        return new ApiReply(HTTP.send(request, HttpResponse.BodyHandlers.ofString()));
    }
}
