package io.carillon.platform.http;

import static io.carillon.testing.ApiClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class BadInputTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(Setting.BASE_PATH, "/carillon"));
        api = node.api();
        api.createGroup("g");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void malformedJsonIsRefusedWithItsPlace() {
        assertThat(api.post("jobs", "{\n\"name\": ").problem(400, null)).contains("line 2");
        assertThat(api.post("jobs", "{\"name\":\"a\",\"name\":\"b\"}").problem(400, null))
                .contains("Duplicate", "name");
        assertThat(api.post("jobs", "[".repeat(5000)).problem(400, null))
                .contains("nesting")
                .doesNotContain("StreamRead");
        assertThat(api.post("jobs", "{} {}").problem(400, null)).contains("more follows");
        api.post("jobs", "null").problem(400, null);
        api.post("jobs", new byte[] {'"', (byte) 0xff, '"'}).problem(400, null);
    }

    @Test
    void aByteOrderMarkAndCurlsDefaultContentTypeDoNoHarm() {
        ApiReply reply = api.withHeader("Content-Type", "application/x-www-form-urlencoded")
                .post("groups", "\uFEFF{\"name\":\"bom\",\r\n\"title\":\"100% 结算\"}");
        assertThat(reply.expect(201).json().getString("title")).isEqualTo("100% 结算");
    }

    @Test
    void aBadFieldIsNamedAndNothingIsStored() {
        Map.of(
                        "handlr: x",
                        "handlr",
                        "schedule: {cron: '61 * * * *'}",
                        "schedule.cron",
                        "schedule: {cron: '0 0 30 2 *'}",
                        "schedule",
                        "schedule: {cron: '* * * * *', zone: Mars}",
                        "schedule.zone",
                        "timeout: soon",
                        "timeout",
                        "overlap: que",
                        "overlap",
                        "children: [nobody]",
                        "children[0]",
                        "param: \"a\\0b\"",
                        "param",
                        "schedule: {cron: '* * * * *', calendar: none}",
                        "schedule.calendar")
                .forEach((settings, field) -> {
                    JsonObject bad = json("group: g, name: bad, handler: echo, " + settings);
                    api.post("jobs", bad).problem(400, field);
                    api.post("jobs", List.of(json("group: g, name: good, handler: echo"), bad))
                            .problem(400, "[1]." + field);
                });
        assertThat(api.get("jobs").items()).isEmpty();
    }

    @Test
    void problemsFollowAcceptLanguage() {
        ApiClient chinese = api.withHeader("Accept-Language", "zh-CN");
        assertThat(chinese.get("runs?stat=failed").problem(400, "stat")).isEqualTo("stat：未知字段；是否想写 \"state\"？");
        assertThat(chinese.get("nothing").problem(404, null)).endsWith("不存在");
    }

    @Test
    void everyRouteRefusesAFieldThatItDoesNotTake() {

        JsonObject paths = api.get("openapi.json").json().getJsonObject("paths");
        for (String path : paths.fieldNames()) {
            for (String method : paths.getJsonObject(path).fieldNames()) {
                // These take a file or a list.
                if (!path.endsWith("/import") && !(method.equals("post") && path.matches(".*/(tasks|batch)"))) {
                    api.send(method.toUpperCase(Locale.ROOT), path.replaceAll("\\{\\w+}", "1"), json("zzz: 1"))
                            .problem(400, "zzz");
                }
            }
        }
        api.post("cluster/release", "[]").problem(400, null);
        api.post("cluster/release", "{}").expect(200);
    }

    @Test
    void badQueriesPathsAndMethodsAreProblems() {
        assertThat(api.get("runs?stat=failed").problem(400, "stat")).contains("did you mean");
        api.get("runs?limit=1001").problem(400, "limit");
        api.get("runs?state=done").problem(400, "state");
        api.get("runs?cursor=abc").problem(400, "cursor");
        api.get("jobs?q=%00").problem(400, "q");
        api.get("jobs/abc").problem(400, "id");
        api.get("jobs/99999999999").problem(404, null);
        api.get("nothing").problem(404, null);
        assertThat(api.delete("runs").expect(405).header("Allow")).isEqualTo("GET");
    }

    @Test
    void anOversizeBodyIsRefusedBeforeItIsSentAndOnlyAfterAuthentication() throws IOException {
        String head = "POST /api/v1/jobs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n";
        String token = "Authorization: Bearer " + TestNode.ADMIN_TOKEN + "\r\n";
        assertThat(statusLine(head + "\r\n")).contains("401");
        assertThat(statusLine(head + token + "\r\n")).contains("413");
        assertThat(statusLine("POST /api/v1/groups HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n"
                        + token + "\r\n200000\r\n" + " ".repeat(0x200000)))
                .contains("413");
        assertThat(statusLine("GET /api/v1/jobs?q=%zz HTTP/1.1\r\nHost: localhost\r\n" + token + "\r\n"))
                .contains("400");
        api.post("groups", " ".repeat(2 << 20)).problem(413, null);
    }

    @Test
    void anOversizeUrlOrHeaderIsRefusedWithItsLimitAndTheConnectionIsClosed() throws IOException {
        assertThat(wholeAnswer("GET /api/v1/jobs?q=" + "a".repeat(4096) + " HTTP/1.1\r\nHost: localhost\r\n\r\n"))
                .contains(" 414 ", "application/problem+json", "at most 4096 bytes");
        assertThat(wholeAnswer("GET /api/v1/jobs HTTP/1.1\r\nHost: localhost\r\nA: " + "a".repeat(32_768) + "\r\n\r\n"))
                .contains(" 431 ", "application/problem+json", "at most 32768 bytes");
        assertThat(wholeAnswer("GET /api/v1/jobs HTTP/1.1\r\nno colon\r\n\r\n")).contains(" 400 ");
    }

    @Test
    void anEventsLongestMessageFitsItsBodyWithEveryCharacterEscaped() {
        String event = "{\"name\": \"e\", \"businessDate\": \"2027-01-31\", \"message\": \"%s\"}";
        String escaped = "\\u4e2d";
        api.post("groups/g/events", event.formatted(escaped.repeat(1_000_001))).problem(400, "message");
        api.post("groups/g/events", event.formatted(escaped.repeat(1_000_000))).expect(201);
    }

    @Test
    void aDatabaseThatIsAwayGives503UntilItIsBack() {
        try (TestDatabase other = TestDatabase.createEmpty();
                TestNode cut = TestNode.start()) {
            String name = cut.database().databaseUrl().database();
            cut.api().get("jobs").expect(200);
            other.execute("alter database " + name + " allow_connections false");
            other.query("select pg_terminate_backend(pid) from pg_stat_activity where datname = ?", name);

            assertThat(cut.api().get("jobs").expect(503).header("Retry-After")).isNotNull();
            cut.api().get("/health/live").expect(200);
            other.execute("alter database " + name + " allow_connections true");
            ApiClient.await(() -> cut.api().get("jobs").status(), status -> status == 200);
        }
    }

    private static String wholeAnswer(String request) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", URI.create(node.url()).getPort())) {
            socket.setSoTimeout(10_000);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static String statusLine(String request) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", URI.create(node.url()).getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }
}
