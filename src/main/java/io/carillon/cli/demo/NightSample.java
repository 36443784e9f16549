package io.carillon.cli.demo;

import io.carillon.core.Backend;
import io.carillon.flow.FlowServices;
import io.carillon.flow.FlowTrigger;
import io.carillon.flow.definition.FlowInput;
import io.carillon.flow.definition.FlowSave;
import io.carillon.flow.event.FlowEvent;
import io.carillon.input.Value;
import io.carillon.job.JobSave;
import io.carillon.jobfile.JobFile;
import io.carillon.platform.auth.Principal;
import io.carillon.resource.Resource;
import io.carillon.server.Wiring;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** A whole night, with its first run under way: its event, its file and the flow that it waits for all come. */
record NightSample(Wiring wiring, Path inbox) {
    /** Blocks while it reads and writes its files. */
    Future<?> add(Principal who) throws IOException {
        Backend backend = wiring.backend();
        FlowServices flows = wiring.flows();
        LocalDate today = LocalDate.ofInstant(backend.now(), backend.zone());
        Files.writeString(
                Files.createDirectories(inbox)
                        .resolve("clearing-" + DateTimeFormatter.BASIC_ISO_DATE.format(today) + ".csv"),
                "account,amount\n");
        JobFile file = read(backend.zone());
        return backend.change(who, work -> {
            Future<?> done = Future.succeededFuture();
            for (Resource resource : file.resources()) {
                done = done.compose(before -> wiring.resources().create(work, resource));
            }
            done = done.compose(before -> wiring.jobs()
                    .saver()
                    .save(work, file.jobs().stream().map(JobSave::create).toList()));
            for (FlowInput flow : file.flows()) {
                boolean starts = !flow.job().name().equals("statements");
                done = done.compose(before -> flows.saver().save(work, FlowSave.create(flow)))
                        .compose(saved -> starts
                                ? flows.triggers().trigger(work, FlowTrigger.now(who, saved.id()))
                                : Future.succeededFuture());
            }
            return done.compose(
                    saved -> flows.events().post(work, Demo.BILLING, new FlowEvent.Post("rates", today, "3.45%")));
        });
    }

    private JobFile read(ZoneId zone) throws IOException {
        try (InputStream yaml =
                Objects.requireNonNull(NightSample.class.getResourceAsStream("/conf/demo-night.yaml"))) {
            String text = new String(yaml.readAllBytes(), StandardCharsets.UTF_8)
                    .replace("/srv/inbox", inbox.toString().replace('\\', '/'));
            return JobFile.read(Value.of(new Load(LoadSettings.builder().build()).loadFromString(text)), zone);
        }
    }
}
