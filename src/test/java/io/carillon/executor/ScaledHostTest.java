package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.protocol.Registration;
import io.carillon.protocol.RunResult;
import io.carillon.testing.FreePort;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Verticles that share a port, each with a router of its own, act as one executor. */
class ScaledHostTest extends Rig {
    private static final int INSTANCES = 4;

    private final int port = FreePort.find();

    /** Each call then has a connection of its own, and the connections go to the instances in turn. */
    @BeforeEach
    void useNewConnections() {
        client = WebClient.create(vertx, new WebClientOptions().setKeepAlive(false));
        address = "http://127.0.0.1:" + port + "/carillon/";
    }

    @Test
    void eachInstanceMayDeployItsOwn() {
        String host = host(INSTANCES, router -> vertx.deployVerticle(mounted(router)));
        runsOnOneExecutorAndDrains(host);
    }

    @Test
    void oneMayBeMountedOnEveryRouterAndDeployedByEach() {
        ExecutorVerticle shared = executor(options().port(port));
        runsOnOneExecutorAndDrains(
                host(INSTANCES, router -> vertx.deployVerticle(shared.mountOn(router, "/carillon"))));
    }

    @Test
    void oneMayBeMountedOnFurtherRoutersWhileItRuns() {
        ExecutorVerticle shared = executor(options().port(port));
        Function<Router, Future<?>> mount = router -> Future.succeededFuture(shared.mountOn(router, "/carillon"));
        String first = host(1, mount);
        deploy(shared);
        String others = host(INSTANCES - 1, mount);
        runsEverywhere();
        undeploy().await();
        Future.all(vertx.undeploy(first), vertx.undeploy(others)).await();
    }

    @Test
    void anotherInstanceGoesOnWhenTheFirstIsUndeployed() {
        String first = host(1, router -> vertx.deployVerticle(mounted(router)));
        String second = host(1, router -> vertx.deployVerticle(mounted(router)));
        assertThatThrownBy(() -> deploy(mounted(Router.router(vertx)).blockingHandler("more", run -> {})))
                .hasMessageContaining("other handlers");

        vertx.undeploy(first).await();

        eventually().until(() -> instances().size() == 2);
        instance = instances().get(1);
        assertThat(resultOf(run(1, "echo", "again")).message()).isEqualTo("again");
        vertx.undeploy(second).await();
    }

    private void runsOnOneExecutorAndDrains(String host) {
        runsEverywhere();
        send(run(99, "gated"));
        awaitStart(99);
        Future<Void> stopped = vertx.undeploy(host);
        eventually().until(() -> scheduler.registrations.stream().anyMatch(Registration::draining));
        gate.countDown();
        stopped.await();
        assertThat(scheduler.result(99).state()).isEqualTo(RunResult.State.SUCCEEDED);
        assertThat(scheduler.removals).extracting(Registration::clean).containsExactly(true);
        assertThat(instances()).hasSize(1);
    }

    private void runsEverywhere() {
        instance = eventually().until(this::instances, all -> !all.isEmpty()).get(0);
        for (long id = 1; id <= 2 * INSTANCES; id++) {
            assertThat(resultOf(run(id, "echo", "run " + id)).message()).isEqualTo("run " + id);
        }
    }

    private List<String> instances() {
        return scheduler.registrations.stream()
                .map(Registration::instance)
                .distinct()
                .toList();
    }

    private ExecutorVerticle mounted(Router router) {
        return executor(options().port(port)).mountOn(router, "/carillon");
    }

    private String host(int instances, Function<Router, Future<?>> setUp) {
        Supplier<VerticleBase> verticle = () -> new VerticleBase() {
            @Override
            public Future<?> start() {
                Router router = Router.router(vertx);
                return setUp.apply(router)
                        .compose(done ->
                                vertx.createHttpServer().requestHandler(router).listen(port, "127.0.0.1"));
            }
        };
        return vertx.deployVerticle(verticle, new DeploymentOptions().setInstances(instances))
                .await();
    }
}
