package io.carillon.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** A group's executors, and jobs that depend on them. */
class FleetPagesTest extends Journey {
    private static String address;

    @BeforeAll
    static void start() {
        startNode("/");
        address = node.executor("billing", options -> options.labels(Map.of("zone", "east")), executor -> {})
                .address();
        signIn("admin");
    }

    @Test
    void takesAnExecutorOutOfServiceAndPutsItBack() {
        node.api().post("groups/billing/token").expect(200);
        open("/groups/billing", "billing");
        browser.awaitText("tbody", address, "zone=east", "echo", "Online", "Uses the previous token");

        browser.click("Take out of service");
        browser.type("reason", "a new disk");
        browser.confirm("Take out of service");
        browser.awaitText("tbody", "Out of service", "admin took it out of service", "a new disk");

        browser.click("Put back in service");
        browser.confirm("Put back in service");
        browser.awaitText("tbody", "Online");
    }

    @Test
    void aJobShowsItsSourceAndThatNoExecutorHasItsLabels() {
        node.api()
                .post(
                        "apply?source=code:ledger",
                        ApiClient.json("jobs: [{group: billing, name: settle, handler: echo}]"))
                .expect(200);
        long id = node.api().get("jobs").items().get(0).getLong("id");
        open("/jobs/" + id, "settle");
        browser.awaitText("main", "It is declared in the code of ledger");

        browser.click("Edit");
        browser.click("Routing and shards");
        browser.type("labels", "zone=west", Keys.ENTER);
        browser.click("Save");

        browser.awaitText("main", "has the labels zone=west");
        assertThat(node.api().get("jobs/" + id).json().getJsonObject("labels").getMap())
                .isEqualTo(Map.of("zone", "west"));
    }

    @Test
    void anEditDoesNotOverwriteAnotherAdministratorsUnasked() {
        node.api().createGroup("shop");
        open("/groups/shop", "shop");
        browser.click("Edit");
        browser.type("title", "mine");
        node.api()
                .put("groups/shop", ApiClient.json("allowedRanges: [127.0.0.0/8]"))
                .expect(200);

        browser.click("Save");

        browser.awaitText("dialog", "127.0.0.0/8", "Save mine anyway");
        browser.expectRefusal(409);
        assertThat(node.api().get("groups/shop").json().getString("title")).isEmpty();
    }
}
