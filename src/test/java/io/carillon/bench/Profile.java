package io.carillon.bench;

import java.nio.file.Path;
import java.util.Map;

/** Flight recordings of a contender's JVMs, from now until closed, if {@code --jfr} asks for them. */
final class Profile implements AutoCloseable {
    private final Map<String, ProcessHandle> jvms;
    private final Path directory;
    private final String label;

    Profile(Contender system, String label) {
        this.directory = system.options.jfr;
        this.jvms = directory == null ? Map.of() : system.jvms();
        this.label = label + "-" + system.name();
        jvms.values().forEach(jvm -> Proc.jcmd(jvm, "JFR.start name=bench settings=profile"));
    }

    @Override
    public void close() {
        jvms.forEach((name, jvm) -> Proc.jcmd(
                jvm,
                Text.of(
                        "JFR.stop name=bench filename=\"%s\"",
                        directory.toAbsolutePath().resolve(label + "-" + name + ".jfr"))));
    }
}
