import com.xxl.job.core.executor.XxlJobExecutor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Semaphore;

/** An application that embeds xxl-job-core. Arguments: admin addresses, app name, token, port, directory. */
public final class Launcher {
    private static Path journal;

    public static void main(String[] args) throws Exception {
        int port = Integer.parseInt(args[3]);
        journal = Path.of(args[4], "journal");
        register("echo", run -> {
            run.log(run.param());
            return run.param();
        });
        register("sleep", run -> {
            Thread.sleep(Long.parseLong(run.param()));
            return null;
        });
        register("fail", run -> {
            throw new Failure(run.param());
        });
        register("shard", run -> run.shardIndex() + "/" + run.shardTotal());
        register("journal", Launcher::journal);
        register("stubborn", run -> {
            note("start", run);
            new Semaphore(0).acquireUninterruptibly();
            return null;
        });

        var executor = new XxlJobExecutor();
        executor.setAdminAddresses(args[0]);
        executor.setAppname(args[1]);
        executor.setAccessToken(args[2]);
        executor.setIp("127.0.0.1");
        executor.setAddress("http://127.0.0.1:" + port + "/");
        executor.setPort(port);
        executor.setLogPath(Path.of(args[4], "logs").toString());
        executor.start();
        Runtime.getRuntime().addShutdownHook(new Thread(executor::destroy));
        while (!listens(port)) {
            Thread.sleep(20);
        }
        System.out.println("listening on http://127.0.0.1:" + port + "/");
        Thread.currentThread().join();
    }

    private static String journal(Run run) throws Exception {
        note("start", run);
        try {
            Thread.sleep(run.param().matches("\\d+") ? Long.parseLong(run.param()) : 0);
        } finally {
            note("end", run);
        }
        return null;
    }

    private static synchronized void note(String event, Run run) throws IOException {
        // Every version names the log file after the log id, but only the newest tell a handler the id itself.
        String logId = Path.of(run.logFile()).getFileName().toString().replace(".log", "");
        String line = String.join(
                "\t",
                event,
                "" + run.jobId(),
                logId,
                "" + System.currentTimeMillis(),
                run.param().replace('\n', ' '));
        // An interrupt would close a channel, and a killed run must still leave its line.
        try (var out = new FileOutputStream(journal.toFile(), true)) {
            out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    /** The method was renamed in 3.3. */
    private static void register(String name, Handler handler) throws Exception {
        Arrays.stream(XxlJobExecutor.class.getMethods())
                .filter(method -> method.getName().matches("regist(ry)?JobHandler"))
                .findFirst()
                .orElseThrow()
                .invoke(null, name, Run.adapt(handler));
    }

    private static boolean listens(int port) {
        try (var socket = new Socket("127.0.0.1", port)) {
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    /** Returns the run's message. */
    interface Handler {
        String handle(Run run) throws Exception;
    }

    /** Fails the run with a message and no stack trace. */
    static final class Failure extends Exception {
        Failure(String message) {
            super(message);
        }
    }
}
