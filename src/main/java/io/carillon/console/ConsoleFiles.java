package io.carillon.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's files and libraries, each read from the classpath once. */
final class ConsoleFiles {
    static final String PAGE = "index.html";

    private static final Pattern OWN = Pattern.compile("(?:[\\w-]{1,60}/){0,3}[\\w-]{1,60}\\.(?:js|css|svg)");
    private static final Pattern MODE = Pattern.compile("lib/mode-(shell|python|javascript|powershell|groovy)\\.js");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");
    private static final Map<String, Library> LIBRARIES = Map.of(
            "lib/preact.js", Library.webjar("preact", "dist/preact.module.js"),
            "lib/hooks.js", Library.webjar("preact", "hooks/dist/hooks.module.js"),
            "lib/htm.js", new Library("org.mvnpm", "_static", "htm", "dist/htm.module.js"),
            "lib/uplot.js", Library.webjar("uplot", "dist/uPlot.esm.js"),
            "lib/uplot.css", Library.webjar("uplot", "dist/uPlot.min.css"),
            "lib/dagre.js", Library.webjar("dagre", "dist/dagre.min.js"),
            "lib/codemirror.js", Library.webjar("codemirror", "lib/codemirror.js"),
            "lib/codemirror.css", Library.webjar("codemirror", "lib/codemirror.css"));

    record File(Buffer content, String type, String etag) {}

    private record Library(String groupId, String folder, String name, String path) {
        static Library webjar(String name, String path) {
            return new Library("org.webjars.npm", "webjars", name, path);
        }

        /** The version comes from the jar, so that it is written only in the pom. */
        String resource() throws IOException {
            Properties pom = new Properties();
            try (InputStream in = ConsoleFiles.class.getResourceAsStream(
                    "/META-INF/maven/" + groupId + "/" + name + "/pom.properties")) {
                pom.load(in);
            }
            return String.join("/", "/META-INF/resources", folder, name, pom.getProperty("version"), path);
        }
    }

    private final Vertx vertx;
    private final Map<String, File> read = new ConcurrentHashMap<>();

    ConsoleFiles(Vertx vertx) {
        this.vertx = vertx;
    }

    Future<Optional<File>> find(String name) {
        File known = read.get(name);
        if (known != null) {
            return Future.succeededFuture(Optional.of(known));
        }
        if (!name.equals(PAGE) && !OWN.matcher(name).matches()) {
            return Future.succeededFuture(Optional.empty());
        }
        return vertx.executeBlocking(() -> load(name), false)
                .onSuccess(found -> found.ifPresent(file -> read.put(name, file)));
    }

    private static Optional<File> load(String name) throws IOException {
        Matcher mode = MODE.matcher(name);
        Library library = mode.matches()
                ? Library.webjar("codemirror", "mode/%1$s/%1$s.js".formatted(mode.group(1)))
                : LIBRARIES.get(name);
        try (InputStream in =
                ConsoleFiles.class.getResourceAsStream(library == null ? "/console/" + name : library.resource())) {
            if (in == null) {
                return Optional.empty();
            }
            String text = new String(in.readAllBytes(), UTF_8);
            byte[] content = (library == null ? text : forBrowser(text)).getBytes(UTF_8);
            String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1)) + "; charset=utf-8";
            return Optional.of(new File(
                    Buffer.buffer(content),
                    type,
                    '"' + UUID.nameUUIDFromBytes(content).toString() + '"'));
        }
    }

    /** A bare import would need an import map, which is an inline script. Source maps are not served. */
    private static String forBrowser(String library) {
        return library.replace("from\"preact\"", "from\"./preact.js\"").replaceAll("//# sourceMappingURL=\\S+", "");
    }
}
