package io.carillon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Linux says of a process, and short commands. Without {@code /proc} every figure is zero. */
final class Proc {
    /** The kernel reports in hundredths of a second on every architecture that the JVM runs on. */
    private static final long MICROS_PER_TICK = 10_000;

    private Proc() {}

    /** User and system time of a process with its children, living and reaped. */
    static long cpuMicros(ProcessHandle process) {
        return Stream.concat(Stream.of(process), process.children())
                .mapToLong(each -> ticks(read(each.pid() + "/stat")) * MICROS_PER_TICK)
                .sum();
    }

    static long residentMegabytes(ProcessHandle process) {
        Matcher resident = Pattern.compile("VmRSS:\\s+(\\d+) kB").matcher(read(process.pid() + "/status"));
        return resident.find() ? Long.parseLong(resident.group(1)) / 1024 : 0;
    }

    static String processorName() {
        Matcher name = Pattern.compile("model name\\s*: (.*)").matcher(read("cpuinfo"));
        return name.find() ? name.group(1) : System.getProperty("os.arch");
    }

    static void jcmd(ProcessHandle jvm, String command) {
        run(List.of(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(), "" + jvm.pid(), command));
    }

    static void run(List<String> command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(String.join(" ", command) + " failed: " + output);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fields 14 to 17, counted from after the command's name, which may hold spaces. */
    private static long ticks(String stat) {
        String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ");
        return Arrays.stream(fields)
                .skip(11)
                .limit(4)
                .mapToLong(Long::parseLong)
                .sum();
    }

    private static String read(String file) {
        try {
            return Files.readString(Path.of("/proc", file));
        } catch (IOException gone) {
            return "";
        }
    }
}
