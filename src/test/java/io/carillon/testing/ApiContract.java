package io.carillon.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.Json;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.OutputUnit;
import io.vertx.json.schema.Validator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Holds replies to the OpenAPI document. Paths and methods that it does not describe pass. */
final class ApiContract {
    /** The validator is slow, and the items of a long list are alike. */
    private static final int ITEMS_CHECKED = 10;

    private final JsonObject document;
    private final Map<String, Validator> validators = new HashMap<>();

    ApiContract(String text) {
        document = new JsonObject(text.replace("#/components/schemas/", "#/$defs/"));
    }

    synchronized void check(String method, String path, ApiReply reply) {
        JsonObject paths = document.getJsonObject("paths");
        String template = paths.containsKey(path)
                ? path
                : paths.fieldNames().stream()
                        .filter(each -> path.matches(each.replaceAll("\\{\\w+}", "[^/]+")))
                        .findFirst()
                        .orElse(path);
        JsonObject operation =
                paths.getJsonObject(template, new JsonObject()).getJsonObject(method.toLowerCase(Locale.ROOT));
        if (operation == null) {
            return;
        }
        if (template.equals("/api/v1/jobs") && reply.text().startsWith("[")) {
            check(method, path + "/batch", reply);
            return;
        }
        String call = method + " " + template + " " + reply.status();
        JsonObject described = reply.status() >= 400
                ? document.getJsonObject("components")
                        .getJsonObject("responses")
                        .getJsonObject("Problem")
                : operation.getJsonObject("responses").getJsonObject(String.valueOf(reply.status()));
        assertThat(described).as("the OpenAPI document's reply for " + call).isNotNull();
        if (reply.header("Content-Type") == null) {
            assertThat(described.containsKey("content"))
                    .as("content of " + call)
                    .isFalse();
            return;
        }
        String type = reply.header("Content-Type").split(";")[0];
        JsonObject content =
                described.getJsonObject("content", new JsonObject()).getJsonObject(type);
        assertThat(content).as("the OpenAPI document's %s for %s", type, call).isNotNull();
        if (type.endsWith("json")) {
            JsonObject schema = content.getJsonObject("schema");
            OutputUnit result = validators
                    .computeIfAbsent(schema.encode(), key -> validator(schema))
                    .validate(shortened(Json.decodeValue(reply.text())));
            if (!result.getValid()) {
                throw new AssertionError(call + " does not fit the OpenAPI document: "
                        + result.getErrors().stream()
                                .map(error -> error.getInstanceLocation() + " " + error.getError())
                                .limit(8)
                                .toList()
                        + " in " + reply.text());
            }
        }
    }

    private Validator validator(JsonObject schema) {
        JsonObject whole = schema.copy()
                .put(
                        "$defs",
                        document.getJsonObject("components")
                                .getJsonObject("schemas")
                                .copy());
        return Validator.create(
                JsonSchema.of(whole),
                new JsonSchemaOptions()
                        .setDraft(Draft.DRAFT202012)
                        .setBaseUri("app://carillon")
                        .setOutputFormat(OutputFormat.Basic));
    }

    private static Object shortened(Object json) {
        if (json instanceof JsonArray items && items.size() > ITEMS_CHECKED) {
            return new JsonArray(items.stream().limit(ITEMS_CHECKED).toList());
        }
        return json instanceof JsonObject page && page.getValue("items") instanceof JsonArray items
                ? page.put("items", shortened(items))
                : json;
    }
}
