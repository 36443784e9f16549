package io.carillon.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class SharingPagesTest extends Journey {
    @BeforeAll
    static void start() {
        startNode("");
        node.executor("billing");
        signIn("admin");
    }

    @Test
    void aResourceIsMadeUsedWatchedAndEdited() {
        open("/resources", "Resources");
        browser.click("New resource");
        browser.type("name", "核心库", Keys.ENTER);
        browser.awaitText("h1", "核心库");
        long job = api.createJob("billing", "accrue", "handler: sleep, param: '60000', shards: 3");

        open("/jobs/" + job + "/edit", "accrue");
        browser.click("Resources and priority");
        browser.type("resources", "核心库", Keys.ENTER);
        browser.type("priority", "8", Keys.ENTER);
        browser.awaitText(".facts", "核心库", "Priority");
        api.trigger(job);
        browser.click("核心库");
        awaitRows(1, 2);

        browser.click("Edit");
        api.put("resources/核心库", JsonObject.of("limit", 1, "description", "theirs"))
                .expect(200);
        browser.type("limit", "2", Keys.ENTER);
        browser.awaitText("dialog", "Somebody else made this change", "theirs");
        browser.expectRefusal(409);
        browser.confirm("Save mine anyway");
        awaitRows(2, 1);
    }

    @Test
    void maintenanceWindowsAreAddedAndRemoved() {
        api.createGroup("cards");
        open("/groups/cards", "cards");
        browser.click("Edit");
        browser.click("Maintenance windows");
        browser.click("Add a single window");
        browser.click("Add a recurring window");
        browser.type("maintenance[1].cron", "often", Keys.ENTER);
        browser.awaitText(".field-error", "fields");
        browser.expectRefusal(400);
        browser.type("maintenance[1].cron", "0 0 2 1 1 ? 2090");
        browser.confirm("Save");
        browser.awaitText("main", "cards is in a maintenance window", "For 2h from each 0 0 2 1 1 ? 2090 (UTC)");

        browser.click("Edit");
        browser.click("Remove this window");
        browser.confirm("Save");

        assertThat(api.get("groups/cards").json().getString("maintenanceUntil")).isNull();
        assertThat(api.get("groups/cards").json().getJsonArray("maintenance")).hasSize(1);
    }

    private static void awaitRows(int holding, int waiting) {
        browser.eventually(() -> assertThat(
                        browser.texts("main tbody").stream().map(rows -> rows.split("accrue", -1).length - 1))
                .containsExactly(holding, waiting));
    }
}
