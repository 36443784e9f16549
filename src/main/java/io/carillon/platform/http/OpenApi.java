package io.carillon.platform.http;

import io.carillon.input.FieldType;
import io.carillon.input.Schemas;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.vertx.core.Future;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * The OpenAPI document, merged from the YAML fragments under {@code openapi/}. What the route table already says is
 * filled in from it: each operation's id, its permission, its path parameters, its body, and the problem document as its default reply.
 */
public final class OpenApi {
    public static final String PATH = "/api/v1/openapi.json";
    private static final Pattern SEGMENT = Pattern.compile("\\{(\\w+)}");

    private final List<String> fragments;
    private final List<Endpoint> endpoints;
    private final String basePath;
    private @Nullable Future<Response> merged;

    /** The lists are read at the first request, so they may still grow. */
    public OpenApi(List<String> fragments, List<Endpoint> endpoints, String basePath) {
        this.fragments = fragments;
        this.endpoints = endpoints;
        this.basePath = basePath;
    }

    public Endpoint endpoint() {
        return Endpoint.get(PATH, Permission.PUBLIC, this::serve);
    }

    private synchronized Future<Response> serve(Call call) {
        if (merged == null) {
            merged = call.offLoop(() -> Response.bytes(200, Response.JSON, merge().toBuffer()));
        }
        return merged;
    }

    private JsonObject merge() throws IOException {
        JsonObject document = new JsonObject();
        for (String name : fragments) {
            String resource = "/openapi/" + name + ".yaml";
            try (InputStream yaml = Objects.requireNonNull(OpenApi.class.getResourceAsStream(resource), resource)) {
                JsonObject fragment = new JsonObject(JsonText.write(
                        new Load(LoadSettings.builder().setLabel(resource).build()).loadFromInputStream(yaml)));
                fragment.getJsonObject("paths")
                        .forEach(path -> ((JsonObject) path.getValue())
                                .forEach(operation ->
                                        ((JsonObject) operation.getValue()).put("tags", JsonArray.of(name))));
                document.mergeIn(fragment, true);
            }
        }
        Schemas bodies = Schemas.ofApi();
        for (Endpoint endpoint : endpoints) {
            JsonObject path = document.getJsonObject("paths").getJsonObject(endpoint.path(), new JsonObject());
            JsonObject operation = path.getJsonObject(endpoint.method().name().toLowerCase(Locale.ROOT));
            if (operation != null) {
                complete(operation, endpoint);
                describeBody(operation, endpoint.body(), bodies);
            }
        }
        // A fragment adds to a body's schema what only replies have.
        JsonObject schemas = new JsonObject(JsonText.write(bodies.definitions()))
                .mergeIn(document.getJsonObject("components").getJsonObject("schemas"), true);
        document.getJsonObject("components").put("schemas", schemas);
        spellOutTypes(document);
        return document.put("servers", JsonArray.of(JsonObject.of("url", basePath.isEmpty() ? "/" : basePath)));
    }

    /** Generators take an integer for 32 bits, and an enum without a type for anything. */
    private static void spellOutTypes(@Nullable Object json) {
        if (json instanceof JsonArray items) {
            items.forEach(OpenApi::spellOutTypes);
        } else if (json instanceof JsonObject object) {
            Object type = object.getValue("type");
            boolean integer = type instanceof JsonArray types ? types.contains("integer") : "integer".equals(type);
            if (integer && !object.containsKey("maximum")) {
                object.put("format", "int64");
            } else if (type == null
                    && object.getValue("enum") instanceof JsonArray words
                    && words.getValue(0) instanceof String
                    && !words.contains(null)) {
                object.put("type", "string");
            }
            object.forEach(field -> spellOutTypes(field.getValue()));
        }
    }

    private static void describeBody(JsonObject operation, @Nullable FieldType<?> body, Schemas schemas) {
        if (body != null) {
            operation.put(
                    "requestBody",
                    JsonObject.of(
                            "required",
                            true,
                            "content",
                            JsonObject.of(
                                    Response.JSON,
                                    JsonObject.of(
                                            "schema",
                                            new JsonObject(body.schema().apply(schemas))))));
        }
    }

    private static void complete(JsonObject operation, Endpoint endpoint) {
        operation.put("operationId", operation.getString("operationId", OperationIds.of(endpoint)));
        operation.put("x-permission", Words.of(endpoint.permission()));
        if (!endpoint.permission().needsPrincipal()) {
            operation.put("security", new JsonArray());
        }
        operation.getJsonObject("responses").put("default", JsonObject.of("$ref", "#/components/responses/Problem"));
        JsonArray parameters = operation.getJsonArray("parameters", new JsonArray());
        SEGMENT.matcher(endpoint.path())
                .results()
                .map(segment -> segment.group(1))
                .forEach(name -> parameters.add(JsonObject.of(
                        "name",
                        name,
                        "in",
                        "path",
                        "required",
                        true,
                        "schema",
                        JsonObject.of("type", name.matches("id|version") ? "integer" : "string"))));
        operation.put("parameters", parameters);
    }
}
