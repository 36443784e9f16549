package io.carillon.cli.feature;

import io.carillon.api.Authenticator;
import io.carillon.api.Endpoint;
import io.carillon.api.OpenApi;
import io.carillon.api.Routes;
import io.carillon.service.Guard;
import io.carillon.service.Guards;
import io.carillon.store.FlowHost;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What features add to a node. Listeners go straight to the ledger or the bus. */
public final class Additions {
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final List<String> fragments = new ArrayList<>();
    private final List<Authenticator> authenticators = new ArrayList<>();
    private final List<Supplier<Future<?>>> preparations = new ArrayList<>();
    private final List<Deployable> verticles = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    private final Guards guards = new Guards();
    private final FlowSocket flows = new FlowSocket();

    public void routes(List<Endpoint> more) {
        endpoints.addAll(more);
    }

    /** Merges the resource {@code openapi/NAME.yaml} into the served document. */
    public void openApi(String name) {
        fragments.add(name);
    }

    public void authenticator(Authenticator authenticator) {
        authenticators.add(authenticator);
    }

    /** A step that must succeed before any verticle starts or any request is served. */
    public void beforeStart(Supplier<Future<?>> step) {
        preparations.add(step);
    }

    /** Deployed before the engine starts, and undeployed after it and the HTTP server have stopped. */
    public void verticle(Deployable verticle) {
        verticles.add(verticle);
    }

    public void guard(Guard guard) {
        guards.add(guard);
    }

    public void flowHost(FlowHost host) {
        flows.plug(host);
    }

    public void sample(Sample sample) {
        samples.add(sample);
    }

    public Guards guards() {
        return guards;
    }

    /** Passes calls to the host that a feature adds, then or later. */
    public FlowHost flows() {
        return flows;
    }

    public List<Sample> samples() {
        return List.copyOf(samples);
    }

    /** The route table, with the endpoint that describes it. */
    public Routes table(String basePath) {
        List<Endpoint> all = new ArrayList<>(endpoints);
        all.add(new OpenApi(fragments, all, basePath).endpoint());
        return new Routes(all, authenticators);
    }

    /** Runs the preparations and then deploys the verticles, one at a time. */
    public Future<?> start(Function<Deployable, Future<?>> deploy) {
        Future<?> done = Future.succeededFuture();
        for (Supplier<Future<?>> step : preparations) {
            done = done.compose(before -> step.get());
        }
        for (Deployable verticle : verticles) {
            done = done.compose(before -> deploy.apply(verticle));
        }
        return done;
    }
}
