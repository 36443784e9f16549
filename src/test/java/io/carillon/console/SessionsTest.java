package io.carillon.console;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.access.StandInProvider;
import io.carillon.platform.host.FreePort;
import io.carillon.server.config.Setting;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** An open console follows what happens to its user, its session and its connection. */
class SessionsTest extends Journey {
    private static final StandInProvider PROVIDER = new StandInProvider();

    private static long job;

    @BeforeAll
    static void start() {
        int port = FreePort.find();
        startNode(Map.of(
                Setting.PORT,
                String.valueOf(port),
                Setting.PUBLIC_URL,
                "http://127.0.0.1:" + port,
                Setting.OIDC_ISSUER,
                PROVIDER.issuer(),
                Setting.OIDC_CLIENT_ID,
                "carillon",
                Setting.OIDC_ROLES,
                json("team: {role: operator}").encode()));
        api.post("tokens", json("name: old, role: viewer, expiresIn: 1s")).expect(201);
        api.createGroup("g");
        job = api.createJob("g", "script", "script: {language: shell, source: one}");
    }

    @AfterAll
    static void stopProvider() {
        PROVIDER.close();
    }

    @Test
    void singleSignOnComesBackToThePageThatWasAskedForAndSignsOutAtTheProvider() {
        browser.visitAfresh(node.url() + "/#/jobs/" + job);
        PROVIDER.signsIn(json("sub: s1, preferred_username: sam"));
        browser.click("Use single sign-on");
        browser.awaitText("[role=alert]", "None of your groups");
        PROVIDER.signsIn(json("sub: s1, preferred_username: sam, groups: [team]"));
        assertThat(PROVIDER.prompt()).isEmpty();
        browser.click("Use another account");
        browser.awaitText(".page-head", "script", "Trigger");
        assertThat(PROVIDER.prompt()).isEqualTo("login");

        browser.click("Trigger");
        browser.type("param", "a draft");
        api.get("sessions").items().stream()
                .filter(session -> session.getString("user").equals("sam"))
                .forEach(session ->
                        api.delete("sessions/" + session.getLong("id")).expect(204));
        browser.click("Use single sign-on");
        browser.eventually(() -> assertThat(browser.count("dialog.cover")).isZero());
        browser.eventually(() -> assertThat(browser.tabs()).isOne());
        assertThat(browser.value("param")).isEqualTo("a draft");
        browser.confirm("Cancel");

        browser.clickOn("[name=sign-out]");
        browser.eventually(() -> assertThat(PROVIDER.logout()).contains("id_token_hint"));
        browser.awaitText("h1", "Sign in");
        assertThat(api.get("sessions").items())
                .noneMatch(session -> session.getString("user").equals("sam"));
        assertThat(browser.takeErrors()).allMatch(error -> error.contains("401"));
    }

    @Test
    void aDraftOutlivesItsSessionAndACutConnection() {
        long user = user("dora", "role: editor, scripts: true");
        signIn("dora");
        open("/jobs/" + job + "/edit", "Edit script");
        browser.clickOn(".CodeMirror");
        browser.keys(Keys.END, " draft");

        api.put("users/" + user + "/password", json("password: " + PASSWORD)).expect(204);
        browser.click("Save");
        browser.awaitText("dialog", "Your session has ended", "what you typed is kept");
        browser.expectRefusal(401);
        browser.type("password", PASSWORD, Keys.ENTER);
        browser.eventually(() -> assertThat(browser.count("dialog[open]")).isZero());

        browser.setOffline(true);
        browser.click("Save");
        browser.awaitText(".save-bar", "may or may not have been carried out");
        browser.setOffline(false);
        browser.click("Save");
        browser.awaitText(".toasts", "Saved script");
        assertThat(api.get("jobs/" + job).json().getJsonObject("script").getString("source"))
                .isEqualTo("one draft");
        assertThat(browser.takeErrors()).allMatch(error -> error.contains("DISCONNECTED") || error.contains("401"));
    }

    @Test
    void controlsFollowAChangeOfRoleAndATabNeverActsAsAnotherUser() {
        long user = user("rolf", "role: viewer");
        signIn("rolf");
        open("/jobs/" + job, "script");
        assertThat(browser.offers("Trigger")).isFalse();

        api.put("users/" + user, json("role: editor")).expect(200);
        browser.eventually(() -> assertThat(browser.offers("Trigger")).isTrue());
        assertThat(browser.offers("Edit")).as("a script, without the right").isFalse();

        browser.inAnotherTab(node.url(), () -> {
            browser.clickOn("[name=sign-out]");
            browser.type("name", "admin");
            browser.type("password", PASSWORD, Keys.ENTER);
            browser.awaitText("[name=sign-out]", "admin");
        });
        browser.awaitText("dialog", "admin has signed in, in another tab");
        assertThat(
                        browser.script(
                                "const { api } = await import(new URL('console/core/api.js', location.href)); return api.get('/users').catch((problem) => problem.status)"))
                .isEqualTo(401L);
        browser.expectRefusal(401);
        browser.click("Continue as admin");
        browser.awaitText("[name=sign-out]", "admin");
        assertThat(browser.takeErrors()).allMatch(error -> error.contains("401"));
    }

    @Test
    void aTokenIsOfferedNoNewTokenAndAnExpiredOneSaysSo() {

        String token = api.post("tokens", json("name: named, administrator: true"))
                .json()
                .getString("token");
        browser.visitAfresh(node.url() + "/#/tokens");
        browser.click("Use an API token instead");
        browser.type("token", token, Keys.ENTER);
        browser.awaitText("tbody", "old");
        assertThat(browser.offers("New token")).isFalse();
        browser.awaitText("tbody tr:last-child", "Expired");
    }

    @Test
    void aChineseReaderIsRefusedInChinese() {
        browser.visitAfresh(node.url());
        browser.click("简体中文");
        browser.awaitText("h1", "登录");
        browser.type("name", "admin");
        browser.type("password", "not the password", Keys.ENTER);
        browser.awaitText("[role=alert]", "用户名或密码错误");
        browser.expectRefusal(401);
    }

    @Test
    void whatAnotherGroupUsesIsNotOfferedForChange() {
        api.createGroup("own");
        for (String name : List.of("taken", "free")) {
            api.post("calendars", json("name: " + name)).expect(201);
            api.post("resources", json("limit: 1, name: " + name)).expect(201);
        }
        api.createJob("g", "user", "handler: echo, resources: [taken], schedule: {cron: '0 2 * * *', calendar: taken}");
        user("olga", "roles: {own: editor}");
        signIn("olga");
        for (String list : List.of("/calendars/", "/resources/")) {
            open(list + "taken", "taken");
            browser.awaitText("main", "You cannot change it");
            assertThat(browser.offers("Edit")).isFalse();
            open(list + "free", "free");
            assertThat(browser.offers("Edit")).isTrue();
        }
    }

    private static long user(String name, String rights) {
        return api.post("users", json("name: %s, password: %s, %s".formatted(name, PASSWORD, rights)))
                .expect(201)
                .id();
    }
}
