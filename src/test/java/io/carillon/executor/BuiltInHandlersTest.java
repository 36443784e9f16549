package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.executor.impl.builtin.HttpCall;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Script;
import io.carillon.testing.CarillonProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BuiltInHandlersTest extends Rig {
    private static JsonObject script(long id, String language, String source, String param) {
        return run(id, null, param).put("script", new Script(language, source, 1).toJson());
    }

    @Test
    void scriptsCommandsAndHttpAreOffUntilAllowed() {
        deploy(options());

        assertThat(resultOf(script(1, "shell", "true", "")).message()).contains("does not allow shell", "allowScripts");
        assertThat(resultOf(script(2, "groovy", "", "")).message()).contains("Groovy jobs need an XXL-JOB executor");
        assertThat(resultOf(run(3, "command", "true")).message()).contains("allowCommand");
        assertThat(resultOf(run(4, "http", scheduler.url)).message()).contains("httpHosts");
    }

    @Test
    void parametersReachAProcessUnchangedAndTheTokenDoesNot() throws IOException {
        // The test cannot set a variable, so the token is the value of one that is there.
        deploy(options().allowScripts(true).previousToken(System.getenv("HOME")));
        String source =
                "\ufeffprintf '[%s]' \"$@\" \"$CARILLON_JOB_PARAM\" \"$CARILLON_RUN_ID\" \"${HOME-unset}\"\r\ncat\r\n";

        long id = 0;
        for (String param : List.of("a b; $(echo no) 'q' \\n", "结算 😀 \\c %s\n", "")) {
            assertThat(resultOf(script(++id, "shell", source, param)).log())
                    .isEqualTo("[%s][0][1][%s][%d][unset]".formatted(param, param, id));
        }
        assertThat(resultOf(run(7, "command", "printf '<%s>' \"a b\" '' $HOME;"))
                        .log())
                .isEqualTo("<a b><><$HOME;>");
        assertThat(resultOf(script(8, "shell", "echo first; echo no rows >&2; exit 3", ""))
                        .message())
                .isEqualTo("The script exited with status 3: no rows");
        assertThat(resultOf(script(11, "shell", "printf '5%%\\r\\e[31mdisk full\\e[0m\\n'; exit 3", ""))
                        .message())
                .isEqualTo("The script exited with status 3: disk full");
        assertThat(resultOf(run(9, "command", "no-such-program")).message()).contains("no-such-program");
        assertThat(resultOf(run(10, "command", "echo 'open")).message()).contains("without a closing one");
        assertThat(files(".sh")).isEmpty();
    }

    @Test
    void inputsTooLongForAVariableAreInAFile() throws IOException {
        deploy(options().allowScripts(true));
        JsonObject run = script(1, "shell", "echo ${CARILLON_INPUTS-unset} $(wc -c < $CARILLON_INPUTS_FILE)", "");

        assertThat(resultOf(run.put("inputs", JsonObject.of("a", "x".repeat(200_000))))
                        .log())
                .isEqualTo("unset 200008\n");
        assertThat(files(".inputs")).isEmpty();
    }

    @Test
    void aKillEndsTheWholeProcessTreeEvenOrphansThatIgnoreTerm() {
        deploy(options().allowScripts(List.of("shell")));
        send(script(
                1,
                "shell",
                "(trap '' TERM; sleep 120 & echo $!)\n(timeout 120 sleep 120 & echo $!)\nsleep 120 & echo $!\necho $$\nwait",
                ""));
        List<Long> pids = eventually()
                .until(() -> page(1, 0, 100).text().lines().map(Long::valueOf).toList(), all -> all.size() == 4);

        stop(1);

        assertThat(scheduler.result(1).state()).isEqualTo(RunResult.State.KILLED);
        // A zombie that nobody reaps counts as alive, but has no command.
        eventually()
                .until(() -> pids.stream()
                        .flatMap(pid -> ProcessHandle.of(pid).stream())
                        .noneMatch(process -> process.info().command().isPresent()));
    }

    @Test
    void theHttpHandlerCallsAllowedHostsOnlyAndFollowsNoRedirect() {
        int port = vertx.createHttpServer()
                .requestHandler(request -> {
                    switch (request.path()) {
                        case "/moved" ->
                            request.response()
                                    .setStatusCode(302)
                                    .putHeader("Location", "/")
                                    .end();
                        case "/slow" -> started.add(0L);
                        default ->
                            request.body()
                                    .onSuccess(body -> request.response()
                                            .end(request.method() + " " + request.getHeader("X-Key") + " " + body));
                    }
                })
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
        String url = "http://127.0.0.1:" + port;
        deploy(options().httpHosts("127.0.0.1:" + port));

        JsonObject call = new JsonObject()
                .put("url", url)
                .put("headers", JsonObject.of("X-Key", "k"))
                .put("body", JsonObject.of("a", 1));
        assertThat(resultOf(run(1, "http", call.encode())).message()).isEqualTo("POST k {\"a\":1}");
        assertThat(resultOf(run(2, "http", url + "/moved")).message()).isEqualTo("HTTP 302");
        assertThat(scheduler.result(2).state()).isEqualTo(RunResult.State.FAILED);
        assertThat(resultOf(run(3, "http", scheduler.url)).message()).contains("may not call");
        assertThat(resultOf(run(4, "http", url + "/slow").put("timeoutMs", 200)).state())
                .isEqualTo(RunResult.State.TIMED_OUT);
    }

    @Test
    void anAllowedHostMatchesWholeNamesOnly() {
        List<String> allowed = List.of("*.example.com", "api.test:443");

        assertThat(List.of("http://A.example.com:81/x", "https://api.test"))
                .allMatch(url -> HttpCall.parse(url).isAllowedBy(allowed));
        assertThat(List.of(
                        "http://badexample.com",
                        "http://a.example.com.test",
                        "http://api.test",
                        "http://b.test/#.example.com"))
                .noneMatch(url -> HttpCall.parse(url).isAllowedBy(allowed));
        assertThatThrownBy(() -> HttpCall.parse("http://a.example.com@b.test/")).hasMessageContaining("user name");
    }

    @Test
    void whatAScriptWritesToItsResultFileIsItsMessage() throws IOException {
        deploy(options().allowScripts(true));
        String source = "echo noise; echo \"$1\" > \"$CARILLON_RESULT_FILE\"";
        assertThat(resultOf(script(1, "shell", source, "[\"结算\",\n 2]")).message())
                .isEqualTo("[\"结算\",\n 2]");
        assertThat(resultOf(script(2, "shell", source + "; exit 4", "no rates")).message())
                .isEqualTo("The script exited with status 4: no rates");
        assertThat(resultOf(script(3, "shell", source, "长".repeat(30_000))).message())
                .isEqualTo("长".repeat(14_997) + "...");
        assertThat(resultOf(script(4, "shell", "rm \"$CARILLON_RESULT_FILE\"", ""))
                        .state())
                .isEqualTo(RunResult.State.SUCCEEDED);
        assertThat(files(".result")).isEmpty();
    }

    @Test
    void aScriptAndItsChildrenDieWithTheirExecutor() throws IOException {
        Path pids = dataDir.resolve("pids");
        try (CarillonProcess executor = CarillonProcess.command(
                        "executor",
                        "--scheduler",
                        scheduler.url,
                        "--group",
                        "billing",
                        "--port",
                        "0",
                        "--allow-scripts",
                        "--data-dir",
                        dataDir.toString())
                .env("CARILLON_GROUP_TOKEN", TOKEN)
                .start()) {
            address = executor.awaitUrl();
            instance = eventually()
                    .until(() -> scheduler.registrations, all -> !all.isEmpty())
                    .get(0)
                    .instance();
            send(script(
                    1,
                    "shell",
                    "trap '' TERM HUP; (sleep 120 & echo $! >> \"$1\"); (timeout 120 sleep 120 & echo $! >> \"$1\"); echo $$ >> \"$1\"; sleep 120",
                    pids.toString()));
            eventually()
                    .until(() -> Files.exists(pids) && Files.readAllLines(pids).size() == 3);
            executor.kill();
        }
        List<ProcessHandle> tree = Files.readAllLines(pids).stream()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .toList();
        eventually()
                .until(() -> tree.stream()
                        .noneMatch(process -> process.info().command().isPresent()));
    }
}
