package io.carillon.executor.impl.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the process for a command, so that its arguments arrive unchanged and its whole tree can be ended. */
final class Launcher {
    /**
     * In the C locale, which containers default to, the JVM turns other characters than ASCII into question marks. So
     * they go as octal escapes, and this fixed script restores them: first a count of variables, then the command.
     */
    private static final String RESTORE = """
            carillon_left=$1; shift
            for carillon_word in "$@"; do
              shift
              carillon_word=$(printf '%bx' "$carillon_word"); carillon_word=${carillon_word%x}
              if [ "$carillon_left" -gt 0 ]; then export "$carillon_word"; else set -- "$@" "$carillon_word"; fi
              carillon_left=$((carillon_left - 1))
            done
            exec "$@"
            """;

    /**
     * Sends {@code $signal} to the process groups that {@code $leaders} lead, and to the other groups of their sessions, such
     * as {@code timeout} makes. The group and the session follow the process's name, which may hold any character.
     */
    static final String SIGNAL_SESSIONS = """
            for pid in $leaders; do kill -s "$signal" -- "-$pid"; done
            for stat in /proc/[0-9]*/stat; do
              last=; while read -r line; do last=$line; done <"$stat" || continue
              set -- ${last##*) }
              for pid in $leaders; do
                if [ "$4" = "$pid" ] && [ "$3" != "$pid" ]; then kill -s "$signal" -- "-$3"; fi
              done
            done
            """;

    private static final Path SHELL = Path.of("/bin/sh");
    private static final List<Path> SETSID = List.of(Path.of("/usr/bin/setsid"), Path.of("/bin/setsid"));

    private Launcher() {}

    static ProcessBuilder builder(List<String> command, Map<String, String> variables, Set<String> hidden) {
        ProcessBuilder builder = new ProcessBuilder().redirectErrorStream(true);
        builder.environment().keySet().removeAll(hidden);
        List<String> words = new ArrayList<>();
        // A process group of its own reaches even the children whose parent has gone.
        SETSID.stream()
                .filter(Files::isExecutable)
                .findFirst()
                .ifPresent(setsid -> words.addAll(List.of(setsid.toString(), "--")));
        if (hasShell()
                && !Stream.concat(command.stream(), variables.values().stream()).allMatch(Launcher::survives)) {
            words.addAll(List.of(SHELL.toString(), "-c", RESTORE, "sh", String.valueOf(variables.size())));
            variables.forEach((name, value) -> words.add(escape(name + "=" + value)));
            command.forEach(word -> words.add(escape(word)));
        } else {
            builder.environment().putAll(variables);
            words.addAll(command);
        }
        return builder.command(words);
    }

    static boolean hasShell() {
        return Files.isExecutable(SHELL);
    }

    /** Signals the session that the process leads, if it leads one. */
    static void signalGroup(Process leader, String signal) throws IOException, InterruptedException {
        if (SETSID.stream().anyMatch(Files::isExecutable)) {
            new ProcessBuilder(
                            SHELL.toString(),
                            "-c",
                            "signal=$1; leaders=$2\n" + SIGNAL_SESSIONS,
                            "sh",
                            signal,
                            String.valueOf(leader.pid()))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .waitFor();
        }
    }

    /** Java 17 encodes arguments in the default charset, and later versions in the locale's. */
    private static boolean survives(String text) {
        return text.chars().allMatch(c -> c <= Byte.MAX_VALUE)
                || (Charset.defaultCharset().equals(UTF_8)
                        && UTF_8.name().equals(System.getProperty("native.encoding")));
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (byte b : text.getBytes(UTF_8)) {
            if (b < 0) {
                escaped.append("\\0").append(Integer.toOctalString(Byte.toUnsignedInt(b)));
            } else {
                escaped.append(b == '\\' ? "\\\\" : Character.toString(b));
            }
        }
        return escaped.toString();
    }
}
