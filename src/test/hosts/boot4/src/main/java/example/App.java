package example;

import io.carillon.client.CarillonClient;
import io.carillon.executor.RunContext;
import io.carillon.spring.CarillonJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.stereotype.Service;

@SpringBootApplication
public class App {
    public static void main(String[] arguments) {
        SpringApplication.run(App.class, arguments);
    }

    /** Only the application's own mapper knows that this is gate_file. */
    public record Order(String gateFile) {}

    @Service
    public static class Billing {
        private static final Logger LOG = LoggerFactory.getLogger(Billing.class);

        private final AsyncTaskExecutor tasks;
        private final CarillonClient carillon;

        public Billing(AsyncTaskExecutor tasks, CarillonClient carillon) {
            this.tasks = tasks;
            this.carillon = carillon;
        }

        @CarillonJob(name = "settle", cron = "${settle.cron}", zone = "Asia/Shanghai", labels = "zone=east")
        public CompletableFuture<String> settle(Order order, RunContext run) throws InterruptedException {
            LOG.info("settling run {}", run.id());
            while (!Files.exists(Path.of(order.gateFile()))) {
                Thread.sleep(20);
            }
            return tasks.submitCompletable(
                    () -> carillon.jobId("boot4/settle") == run.jobId() ? "settled" : "another job");
        }
    }
}
