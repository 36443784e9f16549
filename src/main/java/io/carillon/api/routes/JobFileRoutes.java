package io.carillon.api.routes;

import io.carillon.access.Permission;
import io.carillon.api.Call;
import io.carillon.api.Endpoint;
import io.carillon.api.Response;
import io.carillon.api.document.Document;
import io.carillon.api.document.YamlText;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.service.Services;
import io.carillon.service.flow.FlowServices;
import io.carillon.service.group.GroupInput;
import io.carillon.service.jobfile.Applier;
import io.carillon.service.jobfile.Exporter;
import io.carillon.service.jobfile.JobFile;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;

/** Applying and exporting job files, and their JSON Schema. */
public final class JobFileRoutes {
    public static final int MAX_BYTES = 32 << 20;
    private static final String SCHEMA = "job-file.schema.json";

    private final Applier applier;
    private final Exporter exporter;
    private final ZoneId zone;

    public JobFileRoutes(Services services, FlowServices flows) {
        applier = new Applier(services, flows);
        exporter = new Exporter(services, flows);
        zone = services.zone();
    }

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.post("/api/v1/apply", Permission.EDITOR, this::apply)
                        .taking("dryRun", "prune")
                        .withBodyLimit(MAX_BYTES),
                Endpoint.get("/api/v1/export", Permission.VIEWER, this::export).taking("group", "format"),
                Endpoint.get("/api/v1/" + SCHEMA, Permission.PUBLIC, call -> call.offLoop(JobFileRoutes::schema)));
    }

    private Future<Response> apply(Call call) {
        boolean dryRun = call.flag("dryRun");
        boolean prune = call.flag("prune");
        String type = String.valueOf(call.context().request().getHeader("Content-Type"));
        Document.Format format =
                type.matches("(?i)application/json\\b.*") ? Document.Format.JSON : Document.Format.YAML;
        return call.body(bytes -> Document.read(bytes.getBytes(), format))
                .compose(document -> call.offLoop(() -> JobFile.read(document.root(), zone))
                        .compose(file -> applier.apply(call.who(), file, prune, dryRun))
                        .recover(failure -> Future.failedFuture(withLine(failure, document))))
                .compose(applied -> call.offLoop(() -> Response.ok(applied)));
    }

    private static Throwable withLine(Throwable failure, Document document) {
        if (failure instanceof InvalidInput invalid && document.lineOf(invalid.field()) > 0) {
            return new InvalidInput(
                    invalid.field(), invalid.reason() + " (line " + document.lineOf(invalid.field()) + ")");
        }
        return failure;
    }

    private Future<Response> export(Call call) {
        Value group = call.query().get("group");
        List<String> groups = group.raw() instanceof List
                ? group.list(JobFile.MAX_OTHERS, GroupInput::name)
                : group.or(List.of(), one -> List.of(GroupInput.name(one)));
        Document.Format format =
                call.query().get("format").or(Document.Format.YAML, v -> v.choice(Document.Format.class));
        return exporter.export(call.who(), groups)
                .compose(file -> call.offLoop(() -> format == Document.Format.JSON
                        ? Response.ok(file)
                        : Response.bytes(200, "application/yaml; charset=utf-8", Buffer.buffer(YamlText.write(file)))));
    }

    private static Response schema() throws IOException {
        try (InputStream schema =
                Objects.requireNonNull(JobFileRoutes.class.getResourceAsStream("/schema/" + SCHEMA))) {
            return Response.bytes(200, "application/schema+json", Buffer.buffer(schema.readAllBytes()));
        }
    }
}
