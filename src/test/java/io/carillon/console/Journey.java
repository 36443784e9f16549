package io.carillon.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A browser and a node for a class of tests, each of which fails if the page logs an error. */
abstract class Journey {
    static final String PASSWORD = "correct horse";

    @TempDir
    static Path downloads;

    static Browser browser;
    static TestNode node;
    static ApiClient api;

    @BeforeAll
    static void openBrowser(TestInfo tests) {
        browser = tests.getTags().contains("firefox") ? Browser.firefox() : new Browser(downloads);
    }

    static void startNode(String basePath) {
        startNode(Map.of(Setting.BASE_PATH, basePath));
    }

    static void startNode(Map<Setting, String> settings) {
        Map<Setting, String> all = new HashMap<>(settings);
        all.put(Setting.ADMIN_PASSWORD, PASSWORD);
        node = TestNode.start(all);
        api = node.api();
    }

    @AfterEach
    void thePageLoggedNoError() {
        assertThat(browser.takeErrors()).isEmpty();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
        if (node != null) {
            node.close();
        }
        browser = null;
        node = null;
    }

    static void signIn(String user) {
        browser.visitAfresh(node.url());
        browser.type("name", user);
        browser.type("password", PASSWORD, Keys.ENTER);
        browser.awaitText("[name=sign-out]", user);
    }

    static void open(String path, String heading) {
        browser.go(path);
        browser.awaitText("h1", heading);
    }

    static void awaitState(String state) {
        browser.awaitText(".page-head .badge", state);
    }
}
