package io.carillon.testing;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;

/** The released xxl-job-core jars, and small programs of ours compiled against them. They never share our JVM. */
public final class StockJars {
    public static final List<String> VERSIONS = List.of("2.2.0", "2.3.1", "2.4.2", "3.1.1", "3.3.2");

    private static final Map<String, String> COMPILED = new ConcurrentHashMap<>();

    private StockJars() {}

    /** Compiles sources from the test resources under {@code xxl-job/}. Returns the classpath that runs them. */
    public static String compile(String version, String... sources) {
        return COMPILED.computeIfAbsent(version + List.of(sources), key -> {
            try {
                return compileNow(jars(version), sources);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static String compileNow(String jars, String... sources) throws IOException {
        Path classes = Files.createTempDirectory("carillon-stock-classes");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(classes.toFile())));
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", jars, "-d", classes.toString()));
        for (String source : sources) {
            Path copy = classes.resolve(Path.of(source).getFileName());
            try (InputStream text = StockJars.class.getResourceAsStream("/xxl-job/" + source)) {
                Files.copy(text, copy);
            }
            arguments.add(copy.toString());
        }
        var errors = new ByteArrayOutputStream();
        if (ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new)) != 0) {
            throw new AssertionError(errors);
        }
        return classes + File.pathSeparator + jars;
    }

    private static String jars(String version) throws IOException {
        String outside = System.getenv().getOrDefault("CARILLON_TEST_XXL_JOB", "target/xxl-job");
        Path directory = Path.of(System.getProperty("carillon.xxljob.dir", outside), version);
        if (!Files.isDirectory(directory)) {
            throw new AssertionError("No jars in " + directory + ": `mvn verify` fetches them, or set"
                    + " CARILLON_TEST_XXL_JOB to a directory with one folder of jars per version");
        }
        try (Stream<Path> jars = Files.list(directory)) {
            return jars.map(jar -> jar.toAbsolutePath().toString()).collect(Collectors.joining(File.pathSeparator));
        }
    }
}
