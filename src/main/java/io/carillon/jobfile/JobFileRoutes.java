package io.carillon.jobfile;

import io.carillon.group.GroupInput;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.document.Document;
import io.carillon.platform.document.YamlText;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.JsonText;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.time.ZoneId;
import java.util.List;

/** Applying and exporting job files, and their JSON Schema. */
public final class JobFileRoutes {
    public static final int MAX_BYTES = 32 << 20;
    private static final String SCHEMA = "job-file.schema.json";

    private final Applier applier;
    private final Exporter exporter;
    private final ZoneId zone;

    public JobFileRoutes(Definitions definitions) {
        applier = new Applier(definitions);
        exporter = new Exporter(definitions);
        zone = definitions.backend().zone();
    }

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.post("/api/v1/apply", Permission.EDITOR, this::apply)
                        .taking(ApplyOrder.FIELDS)
                        .withBodyLimit(MAX_BYTES),
                Endpoint.get("/api/v1/export", Permission.VIEWER, this::export).taking("group", "format"),
                Endpoint.get("/api/v1/" + SCHEMA, Permission.PUBLIC, call -> call.offLoop(JobFileRoutes::schema)));
    }

    private Future<Response> apply(Call call) {
        ApplyOrder order = ApplyOrder.read(call);
        String type = String.valueOf(call.context().request().getHeader("Content-Type"));
        Document.Format format =
                type.matches("(?i)application/json\\b.*") ? Document.Format.JSON : Document.Format.YAML;
        return call.body(bytes -> Document.read(bytes.getBytes(), format))
                .compose(document -> call.offLoop(() -> JobFile.read(document.root(), zone))
                        .compose(file -> applier.apply(call.who(), file, order))
                        .recover(failure -> Future.failedFuture(withLine(failure, document))))
                .compose(applied -> call.offLoop(() -> Response.ok(applied)));
    }

    private static Throwable withLine(Throwable failure, Document document) {
        if (failure instanceof InvalidInput invalid && !document.isOneLine() && document.lineOf(invalid.field()) > 0) {
            return new InvalidInput(
                    invalid.field(), Phrase.of("jobfile.atLine", invalid.reason(), document.lineOf(invalid.field())));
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

    private static Response schema() {
        return Response.bytes(200, "application/schema+json", JsonText.write(JobFile.schema()));
    }
}
