package example;

import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.RunContext;
import io.carillon.executor.StandaloneExecutor;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

public class App {
    private static final Logger LOG = LoggerFactory.getLogger(App.class);
    private static final int PORT = Integer.parseInt(System.getenv("SERVER_PORT"));

    public static void main(String[] arguments) {
        Vertx vertx = Vertx.vertx();
        vertx.createHttpServer()
                .requestHandler(Router.router(vertx))
                .listen(PORT, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        var executor = StandaloneExecutor.builder(new ExecutorOptions()
                        .scheduler(System.getenv("CARILLON_SCHEDULER"))
                        .group(System.getenv("CARILLON_GROUP"))
                        .token(System.getenv("CARILLON_GROUP_TOKEN"))
                        .port(0))
                .handler("settle", run -> settle(vertx, run).toCompletionStage())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            executor.close();
            vertx.close();
        }));
    }

    private static Future<String> settle(Vertx vertx, RunContext run) {
        LOG.info("settling run {}", run.id());
        Path gate = Path.of(new JsonObject(run.jobParam()).getString("gate_file"));
        return vertx.executeBlocking(
                () -> {
                    while (!Files.exists(gate)) {
                        Thread.sleep(20);
                    }
                    return "settled";
                },
                false);
    }
}
