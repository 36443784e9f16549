package io.carillon.bench;

import io.carillon.client.CarillonClient;
import io.carillon.client.TaskRequest;
import io.vertx.core.json.JsonObject;
import java.util.List;

/** One job with default settings, on a node with a 256 MB heap, through {@link CarillonClient}. */
final class CarillonTasks implements TaskSystem {
    final Stage stage;
    final CarillonClient client;
    final String job;

    private final Bench bench;

    CarillonTasks(Bench bench) {
        this.bench = bench;
        stage = bench.fresh(1, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError", Heap.LOG_FLAG);
        stage.startNodes();
        stage.use(Shape.of(JsonObject.of("handler", "triggered", "enabled", false)));
        job = String.valueOf(stage.create(1, stage::job)[0]);
        client = new CarillonClient(stage.api().base(), stage.api().token());
    }

    @Override
    public String name() {
        return Stage.NAME;
    }

    @Override
    public void submit(Task task) {
        client.schedule(job, request(task));
    }

    @Override
    public void submitAll(List<Task> tasks) {
        client.scheduleAll(job, tasks.stream().map(CarillonTasks::request).toList());
    }

    @Override
    public void work() {
        client.resume(job);
    }

    @Override
    public void watch(int tasks) {
        stage.executors.watch(new Window(Time.now(), 1, tasks));
    }

    @Override
    public Count count() {
        return stage.count();
    }

    @Override
    public long finished() {
        return stage.sql.number("select count(*) from run where state = 'succeeded'");
    }

    @Override
    public void close() {
        client.close();
        bench.close();
    }

    private static TaskRequest request(Task task) {
        return TaskRequest.at(task.key(), task.at()).withParam(task.param());
    }
}
