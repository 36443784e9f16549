package example;

import io.carillon.executor.RunContext;
import io.carillon.spring.CarillonJob;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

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

        private final JdbcTemplate jdbc;

        public Billing(JdbcTemplate jdbc) {
            this.jdbc = jdbc;
        }

        @Transactional
        @CarillonJob(name = "settle", cron = "${settle.cron}", zone = "Asia/Shanghai", labels = "zone=east")
        public String settle(Order order, RunContext run) throws InterruptedException {
            LOG.info("settling run {}", run.id());
            while (!Files.exists(Path.of(order.gateFile()))) {
                Thread.sleep(20);
            }
            return TransactionSynchronizationManager.isActualTransactionActive()
                    ? jdbc.queryForObject("select 'settled'", String.class)
                    : "no transaction";
        }
    }
}
