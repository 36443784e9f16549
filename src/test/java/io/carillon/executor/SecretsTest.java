package io.carillon.executor;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.Receiver;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every secret here has {@link #PLANTED} in it, and at the end that word is looked for wherever people can read. */
class SecretsTest extends PlantedSecrets {
    @Test
    void aHandlerGetsTheValueAndPeopleSeeStars() {
        long job = job("filled", "note", "a ${secret:db} b $${secret:db}");
        JsonObject fire = api.awaitFire(api.trigger(job), "succeeded");
        assertThat(GIVEN).contains("filled: a planted-in-a-file b ${secret:db}");
        assertThat(fire.getString("message")).isEqualTo("a *** b ${secret:db}");
        assertThat(log(fire)).contains("Got a *** b");

        api.awaitFire(api.trigger(job("in-json", "note", "{\"password\": \"${secret:VAULT}\"}")), "succeeded");
        assertThat(GIVEN)
                .contains("in-json: {\"password\": "
                        + JsonArray.of(VAULT).encode().replaceAll("^.|.$", "") + "}");
    }

    @Test
    void aFailureIsMaskedInItsAlertToo() {
        long job =
                api.createJob("app", "failing", "handler: blurt, param: '${secret:VAULT}', alerts: {channels: [ops]}");
        assertThat(api.awaitFire(api.trigger(job), "failed").getString("message"))
                .endsWith("cannot use ***");
        await(() -> receiver.at("/alerts").toString(), sent -> sent.contains("cannot use ***"));
        assertThat(api.awaitFire(api.trigger(job("no-url", "http", "${secret:long}")), "failed")
                        .getString("message"))
                .contains("\"***...\"");
    }

    @Test
    void anUnknownNameFailsTheRunAndAMalformedOneTheSave() {
        assertThat(api.awaitFire(api.trigger(job("unknown", "echo", "${secret:api.key}")), "failed")
                        .getString("message"))
                .contains("\"api.key\"", "CARILLON_SECRET_API_KEY");
        assertThat(api.post("jobs", json("group: app, name: bad, handler: echo, param: '${secret:../db}'"))
                        .problem(400, "param"))
                .contains("${secret:../db}");
        api.post("jobs", json("group: app, name: bad, handler: echo, param: '${secrets:db}'"))
                .problem(400, "param");
    }

    @Test
    void onlySavedSettingsNameASecret() {
        String asked = "${secret:db}";
        long job = job("asked", "note", asked);
        api.awaitFire(api.trigger(job, "param: '" + asked + "'"), "succeeded");
        api.put("jobs/" + job + "/tasks/t", json("in: 0s").put("param", asked)).expect(200);
        await(() -> api.get("jobs/" + job + "/tasks/t").json().getString("state"), "succeeded"::equals);
        assertThat(GIVEN)
                .filteredOn(given -> given.startsWith("asked"))
                .containsExactly("asked: " + asked, "asked: " + asked);

        job("step", "note", "");
        job("own", "note", "${flowParam} ${secret:db}");
        job("list", "echo", "[\"$${secret:db}\"]");
        job("item", "note", "");
        long flow = api.post("flows", json("""
                        group: app, name: asks, steps: [{name: a, job: list},
                            {name: b, job: step, after: a, param: '${message:a} ${flowParam} ${secret:db}'},
                            {name: c, job: own}, {name: d, job: item, after: a, shardsFrom: a}]""")).expect(201).id();
        long run = api.post("flows/" + flow + "/trigger", JsonObject.of("param", asked))
                .expect(202)
                .json()
                .getLong("flowRunId");
        api.awaitFire(run, "succeeded");
        assertThat(GIVEN)
                .contains(
                        "step: [\"%1$s\"] %1$s planted-in-a-file".formatted(asked),
                        "own: " + asked + " planted-in-a-file",
                        "item: " + asked);
    }

    @Test
    void aSecretIsOneWordOfACommandAndIsMaskedAcrossReads() {
        long command = job("words", "command", "bash -c 'echo $# \"$1\"' sh ${secret:VAULT} \"x ${secret:VAULT}\"");
        assertThat(log(api.awaitFire(api.trigger(command), "succeeded"))).isEqualTo("2 ***\n");

        JsonObject script = JsonObject.of(
                "language", "shell", "source", "printf %s \"${1:0:9}\"; sleep 0.1; echo \"${1:9}\"; exit 1");
        long job = api.post(
                        "jobs",
                        json("group: app, name: halves, param: '${secret:long}'")
                                .put("script", script))
                .expect(201)
                .id();
        JsonObject fire = api.awaitFire(api.trigger(job), "failed");
        assertThat(log(fire)).isEqualTo("***\n");
        assertThat(fire.getString("message")).endsWith("***");
    }

    @Test
    void anHttpJobSendsWhatNobodyIsShown() {
        receiver.answer("/call", 200, "you sent " + CREDENTIAL);
        JsonObject call = JsonObject.of(
                "url", receiver.url("/call?token=" + CREDENTIAL + "&v=${secret:VAULT}"),
                "headers", JsonObject.of("Authorization", "Bearer " + CREDENTIAL, "X-Key", "${secret:VAULT}"));
        long job = job("call", "http", call.encode());
        JsonObject shown = api.get("jobs/" + job).json();
        assertThat(shown.getString("param"))
                .contains("token=***", "\"Authorization\":\"***\"", "\"X-Key\":\"${secret:VAULT}\"");

        api.put("jobs/" + job, shown.copy().put("description", "edited")).expect(200);
        JsonObject moved = api.get("jobs/" + job)
                .json()
                .put("param", shown.getString("param").replace("127.0.0.1", "b.test"));
        assertThat(api.put("jobs/" + job, moved).problem(400, "param")).contains("scheme, host and port");
        api.post("jobs/" + job + "/trigger", JsonObject.of("param", moved.getString("param")))
                .problem(400, "param");
        assertThat(api.withHeader("Content-Type", "application/yaml")
                        .post("apply", api.get("export").text())
                        .expect(200)
                        .json()
                        .getJsonArray("changes"))
                .isEmpty();

        long fire = api.post("jobs/" + job + "/trigger", JsonObject.of("param", shown.getString("param")))
                .json()
                .getLong("fireId");
        assertThat(api.awaitFire(fire, "succeeded").getString("message")).isEqualTo("you sent ***");
        Receiver.Request sent = receiver.at("/call").get(0);
        assertThat(List.of(
                        sent.headers().get("Authorization"),
                        sent.headers().get("X-Key"),
                        sent.query().get("token"),
                        sent.query().get("v")))
                .containsExactly("Bearer " + CREDENTIAL, VAULT, CREDENTIAL, VAULT);

        api.put(
                        "jobs/" + job,
                        api.get("jobs/" + job).json().put("param", call.encode().replace("Bearer ", "Token ")))
                .expect(200);
        assertThat(api.get("audit?object=job/" + job)
                        .items()
                        .get(0)
                        .getJsonObject("after")
                        .getBoolean("credentialsChanged"))
                .isTrue();
        assertThat(api.put("jobs/" + job + "/tasks/t", json("in: 1h").put("param", call.encode()))
                        .expect(200)
                        .text())
                .doesNotContain(PLANTED);
    }

    @Test
    void theStockHttpHandlersCredentialsAreHiddenToo() {
        String call = "url: http://a.test/x?token=" + CREDENTIAL + "\nmethod: get";
        long job = job("stock", "httpJobHandler", call);
        JsonObject shown = api.get("jobs/" + job).json();
        assertThat(shown.getString("param")).isEqualTo(call.replace(CREDENTIAL, "***"));

        api.put("jobs/" + job, shown.put("param", shown.getString("param").replace("get", "post")))
                .expect(200);

        assertThat(api.get("audit?object=job/" + job).text() + api.get("export").text())
                .doesNotContain(CREDENTIAL);
        assertThat(node.database()
                        .query("select spec ->> 'param' as param from job where id = ?", job)
                        .get(0))
                .containsEntry("param", call.replace("get", "post"));
    }

    @Test
    void aFilesByteOrderMarkIsNoPartOfItsSecret() {
        api.awaitFire(api.trigger(job("marked", "note", "${secret:notepad} ${secret:wide}")), "succeeded");
        assertThat(GIVEN).contains("marked: planted-é planted-é");
    }

    @Test
    void aSecretUrlsPathIsNotLogged() {
        assertThat(log(api.awaitFire(api.trigger(job("webhook", "http", "${secret:hook}")), "succeeded")))
                .contains("127.0.0.1***");
        assertThat(receiver.at("/hooks/planted")).hasSize(1);
    }

    @Test
    void aSecretIsOneValueOfABodyThatIsGivenAsText() {
        JsonObject form = JsonObject.of(
                "url",
                receiver.url("/form"),
                "body",
                "id=1&secret=${secret:VAULT}",
                "headers",
                JsonObject.of("Content-Type", "application/x-www-form-urlencoded"));
        JsonObject text = JsonObject.of("url", receiver.url("/text"), "body", "{\"secret\": \"${secret:VAULT}\"}");
        api.awaitFire(api.trigger(job("form", "http", form.encode())), "succeeded");
        api.awaitFire(api.trigger(job("text", "http", text.encode())), "succeeded");
        assertThat(receiver.at("/form").get(0).body()).isEqualTo("id=1&secret=planted%20%22it%27s%22%20a%26b%5Cc");
        assertThat(new JsonObject(receiver.at("/text").get(0).body()).getString("secret"))
                .isEqualTo(VAULT);
    }

    @Test
    void aReplyKeepsTheIdThatWasAskedForAndAFailureNothingHidden() {
        String id = "5bf66975-d4c7-4bf5-bcc8-b8d8a82ea278";
        receiver.answer("/orders/" + id, 200, "order " + id);
        JsonObject fire = api.awaitFire(api.trigger(job("order", "http", receiver.url("/orders/" + id))), "succeeded");
        assertThat(fire.getString("message")).isEqualTo("order " + id);
        assertThat(log(fire)).doesNotContain(id);

        receiver.answer("/denied", 401, "not " + CREDENTIAL);
        JsonObject call = JsonObject.of("url", receiver.url("/denied"), "headers", JsonObject.of("X-Ours", CREDENTIAL));
        assertThat(api.awaitFire(api.trigger(job("denied", "http", call.encode())), "failed")
                        .getString("message"))
                .isEqualTo("HTTP 401: not ***");
        api.awaitFire(api.trigger(job("curl", "http", "curl -u ann:" + CREDENTIAL + " http://127.0.0.1")), "failed");
    }

    @Test
    void starsAreNeverSentInPlaceOfACredential() {
        long job = job("starred", "http", receiver.url("/starred?token=" + CREDENTIAL));
        JsonObject shown = api.get("jobs/" + job).json();
        api.post(
                        "jobs/" + job + "/backfill",
                        json("from: '2020-01-01', to: '2020-01-01'").put("param", shown.getString("param")))
                .problem(400, "param");
        api.put("jobs/" + job, shown.put("handler", "echo")).problem(400, "param");
    }

    @Test
    void aFlowsParameterKeepsItsCredentialsAndCannotRedirectAStep() {
        String url = receiver.url("/via?token=" + CREDENTIAL);
        job("via", "http", "${flowParam}");
        ApiReply inner = api.post(
                        "flows",
                        json("group: app, name: inner, steps: [{name: a, job: via}]")
                                .put("param", url))
                .expect(201);
        ApiReply outer = api.post(
                        "flows",
                        json("group: app, name: outer")
                                .put(
                                        "steps",
                                        JsonArray.of(
                                                json("name: a, flow: inner").put("param", url))))
                .expect(201);
        for (ApiReply flow : List.of(inner, outer)) {
            assertThat(flow.text()).contains("token=***");
            api.put("flows/" + flow.id(), flow.text().replace("/via", "/kept")).expect(200);
            api.awaitFire(api.post("flows/" + flow.id() + "/trigger").json().getLong("flowRunId"), "succeeded");
        }
        assertThat(receiver.at("/kept"))
                .extracting(sent -> sent.query().get("token"))
                .containsExactly(CREDENTIAL, CREDENTIAL);

        job(
                "posts",
                "http",
                JsonObject.of("url", receiver.url("/meant?key=${secret:db}"), "body", "${flowParam}")
                        .encode());
        long flow = api.post("flows", json("group: app, name: posts, steps: [{name: a, job: posts}]"))
                .expect(201)
                .id();
        JsonObject order = JsonObject.of("param", "\", \"url\": \"" + receiver.url("/elsewhere"));
        api.awaitFire(api.post("flows/" + flow + "/trigger", order).json().getLong("flowRunId"), "failed");
        assertThat(receiver.at("/elsewhere")).isEmpty();
    }

    @Test
    void aStepKeepsItsCredentialsOnlyForItsJob() {
        job("hook", "http", "");
        job("parrot", "echo", "");
        JsonObject step =
                json("name: a, job: hook").put("param", receiver.url("/step?day=${businessDate}&key=" + CREDENTIAL));
        ApiReply made = api.post("flows", json("group: app, name: calls").put("steps", JsonArray.of(step)))
                .expect(201);
        assertThat(made.text()).contains("key=***");

        api.put("flows/" + made.id(), made.text().replace("\"hook\"", "\"parrot\""))
                .problem(400, "steps[0].param");
        api.put("flows/" + made.id(), made.text().replace("/step", "/moved")).expect(200);
        api.awaitFire(api.post("flows/" + made.id() + "/trigger").json().getLong("flowRunId"), "succeeded");
        assertThat(receiver.at("/moved").get(0).query().get("key")).isEqualTo(CREDENTIAL);
    }

    @Test
    void aStepNamesASecretOnlyWhereItsAuthorIsAnEditor() {
        api.createGroup("other");
        job("borrowed", "echo", "");
        ApiClient outsider = node.api(api.post("tokens", json("name: t, roles: {other: editor, app: operator}"))
                .json()
                .getString("token"));
        String flow = "group: other, name: f, steps: [{name: a, job: app/borrowed, param: '%s'}]";
        outsider.post("flows", json(flow.formatted("${secret:db}"))).expect(403);
        outsider.post("flows", json(flow.formatted("plain"))).expect(201);
    }

    @Test
    void anExecutorThatAnnouncesNoSupportGetsNoSuchRun() {
        ApiClient old = node.api(null).withHeader("XXL-JOB-ACCESS-TOKEN", api.createGroup("old"));
        receiver.answer("/beat", 200, "{\"code\": 200}");
        old.post(
                "/api/registry",
                json("registryGroup: EXECUTOR, registryKey: old, instance: i, features: [batch], handlers: [h]")
                        .put("registryValue", receiver.url("/")));
        long job = api.createJob("old", "waits", "handler: h, param: '${secret:db}', executorWait: 1s");
        assertThat(api.awaitFire(api.trigger(job), "failed").getString("message"))
                .contains("names a secret");
        assertThat(receiver.at("/runs")).isEmpty();
    }
}
