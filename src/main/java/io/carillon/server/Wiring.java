package io.carillon.server;

import io.carillon.access.Access;
import io.carillon.access.Credentials;
import io.carillon.access.login.SessionRoutes;
import io.carillon.access.sso.SignOnRoutes;
import io.carillon.access.sso.SignOnSettings;
import io.carillon.access.token.AdminToken;
import io.carillon.access.token.TokenRoutes;
import io.carillon.access.user.HostAccess;
import io.carillon.access.user.UserRoutes;
import io.carillon.alert.AlertPace;
import io.carillon.alert.AlertRoutes;
import io.carillon.alert.AlertRulesGuard;
import io.carillon.alert.AlertStore;
import io.carillon.alert.Alerting;
import io.carillon.alert.Alerts;
import io.carillon.alert.channel.AlertChannelRoutes;
import io.carillon.alert.channel.AlertChannels;
import io.carillon.alert.channel.Links;
import io.carillon.calendar.CalendarRoutes;
import io.carillon.calendar.CalendarWatchVerticle;
import io.carillon.calendar.Calendars;
import io.carillon.cluster.Cluster;
import io.carillon.cluster.ClusterRoutes;
import io.carillon.console.ConsoleRoutes;
import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.audit.AuditStore;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.Traces;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.job.JobStore;
import io.carillon.core.job.JobWriter;
import io.carillon.encryption.EncryptionVerticle;
import io.carillon.engine.Engine;
import io.carillon.engine.EngineParts;
import io.carillon.engine.EngineSettings;
import io.carillon.engine.stock.NodeDepartures;
import io.carillon.flow.FlowGuard;
import io.carillon.flow.FlowQueries;
import io.carillon.flow.FlowRoutes;
import io.carillon.flow.FlowRunActions;
import io.carillon.flow.FlowRunQueries;
import io.carillon.flow.FlowRunRoutes;
import io.carillon.flow.FlowRunViewStore;
import io.carillon.flow.FlowServices;
import io.carillon.flow.FlowTriggers;
import io.carillon.flow.backfill.Backfills;
import io.carillon.flow.definition.FlowSaver;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.flow.definition.StepRights;
import io.carillon.flow.event.FlowEventRoutes;
import io.carillon.flow.event.FlowEvents;
import io.carillon.flow.run.FlowRunDrafts;
import io.carillon.flow.run.FlowRunStore;
import io.carillon.flow.run.FlowRunner;
import io.carillon.flow.run.FlowWaitVerticle;
import io.carillon.flow.timeline.DeadlineWatchVerticle;
import io.carillon.group.ExecutorCalls;
import io.carillon.group.ExecutorRoutes;
import io.carillon.group.GroupRoutes;
import io.carillon.group.GroupTokens;
import io.carillon.group.Groups;
import io.carillon.job.JobActions;
import io.carillon.job.JobQueries;
import io.carillon.job.JobRoutes;
import io.carillon.job.JobSaver;
import io.carillon.job.JobServices;
import io.carillon.job.Overview;
import io.carillon.job.PauseKeeper;
import io.carillon.job.Scripts;
import io.carillon.jobfile.Definitions;
import io.carillon.jobfile.JobFileRoutes;
import io.carillon.metrics.Metrics;
import io.carillon.metrics.MetricsRoutes;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Connector;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.platform.db.PurgeVerticle;
import io.carillon.platform.http.Authenticator;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.OpenApi;
import io.carillon.platform.http.PublicSite;
import io.carillon.platform.http.Response;
import io.carillon.platform.http.Routes;
import io.carillon.platform.net.Outbound;
import io.carillon.resource.ResourceRoutes;
import io.carillon.resource.Resources;
import io.carillon.run.ForcedEnds;
import io.carillon.run.RunActions;
import io.carillon.run.RunRoutes;
import io.carillon.run.log.RunLogs;
import io.carillon.run.rerun.RerunCalls;
import io.carillon.run.trigger.Triggers;
import io.carillon.server.config.ServerConfig;
import io.carillon.task.TaskRoutes;
import io.carillon.task.TaskStore;
import io.carillon.task.TaskVerticle;
import io.carillon.task.Tasks;
import io.carillon.tracing.SpanExport;
import io.carillon.xxljob.management.AdminHealthRoutes;
import io.carillon.xxljob.management.ManagedServices;
import io.carillon.xxljob.management.ManagementRoutes;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes every part of a node and hands each what it needs. It starts nothing; {@link Node} does that. */
public final class Wiring {
    private static final List<String> OPEN_API = List.of(
            "base",
            "groups",
            "jobs",
            "runs",
            "cluster",
            "flows",
            "calendars",
            "resources",
            "job-files",
            "tasks",
            "metrics",
            "access",
            "alerts");

    /**
     * What a node has opened before it can be wired.
     *
     * @param url where the node listens, with its base path
     * @param zone the installation's
     */
    record Opened(
            Vertx vertx,
            Bus bus,
            Notices notices,
            Connector connection,
            Database database,
            String url,
            ZoneId zone,
            @Nullable SpanExport spans) {}

    /** What tests change in a node. */
    public record Overrides(AlertPace alertPace, List<Authenticator> authenticators) {
        public static final Overrides NONE = new Overrides(AlertPace.USUAL, List.of());
    }

    private final ServerConfig config;
    private final Engine engine;
    private final Backend backend;
    private final Groups groups;
    private final ExecutorCalls executorCalls;
    private final JobServices jobs;
    private final RunActions runs;
    private final RerunCalls reruns;
    private final ForcedEnds forcedEnds;
    private final PauseKeeper pauses;
    private final Tasks tasks;
    private final Resources resources = new Resources();
    private final RunLogs logs;
    private final FlowServices flows;
    private final FlowRunner flowRunner;
    private final Cluster cluster;
    private final Metrics metrics;
    private final Alerting alerting;
    private final Access access;
    private final AdminToken adminToken;
    private final PublicSite site;
    private final Routes routes;

    Wiring(ServerConfig config, Opened opened, Overrides overrides) {
        this.config = config;
        Vertx vertx = opened.vertx();
        JobStore jobStore = new JobStore();
        SpanExport spans = opened.spans();
        FireLedger ledger = new FireLedger(jobStore, spans == null ? Traces.OFF : spans.traces());
        FlowVersionStore flowVersions = new FlowVersionStore();
        flowRunner = new FlowRunner(jobStore, ledger, flowVersions);
        engine = makeEngine(opened, new EngineParts(jobStore, ledger, flowRunner));
        backend = new Backend(
                vertx,
                opened.bus(),
                opened.database(),
                engine.database(),
                engine.clock(),
                jobStore,
                ledger,
                new JobWriter(jobStore, ledger),
                opened.zone());

        Triggers triggers = new Triggers(backend);
        FlowRunViewStore flowRunViews = new FlowRunViewStore(new FlowRunStore(flowVersions));
        FlowRunQueries flowRuns = new FlowRunQueries(backend, flowRunViews, new FlowRunDrafts(jobStore, flowVersions));
        StepRights stepRights = new StepRights(jobStore, flowVersions);
        FlowTriggers flowTriggers = new FlowTriggers(backend, triggers, flowVersions);
        FlowRunActions flowActions = new FlowRunActions(backend, stepRights, flowRuns, flowRunner.controls());
        pauses = new PauseKeeper(backend);
        tasks = new Tasks(backend);
        Guards guards = new Guards(
                List.of(pauses, tasks, resources, new FlowGuard(flowTriggers, flowActions), new AlertRulesGuard()));

        GroupTokens groupTokens = new GroupTokens(vertx, backend.bus(), backend.live(), backend.clock());
        groups = new Groups(backend, guards, groupTokens);
        executorCalls = new ExecutorCalls(backend, groupTokens);
        jobs = makeJobs(guards, triggers);
        runs = new RunActions(backend);
        reruns = new RerunCalls(backend, guards);
        ExecutorClient executors = new ExecutorClient(new Outbound(vertx, config.executorTrust()));
        logs = new RunLogs(backend, executors);
        forcedEnds = new ForcedEnds(backend, executors);
        flows = new FlowServices(
                new FlowSaver(backend, guards, flowVersions),
                new FlowQueries(backend, jobs.queries(), flowVersions, flowRunViews),
                flowRuns,
                flowTriggers,
                new FlowEvents(backend, stepRights),
                flowActions,
                new Backfills(backend, flowTriggers),
                new Calendars(backend));
        cluster = new Cluster(backend, config.misfireThreshold());
        metrics = new Metrics(vertx, backend.database(), opened.notices().nodeId());
        metrics.listen(backend.bus());
        alerting = makeAlerting(opened, overrides.alertPace());
        SignOnSettings signOn = config.oidc();
        access = Access.of(backend, signOn == null || signOn.passwordLogin());
        adminToken = new AdminToken(vertx, backend.bus(), backend.database());
        site = new PublicSite(config.basePath(), config.publicUrl(), config.trustProxy());

        opened.bus().on(Topic.WENT_BACK.address(), ids -> {
            jobStore.forgetAll();
            flowVersions.forgetAll();
        });
        addListeners(ledger, spans);

        Credentials credentials = new Credentials(access.identities(), site);
        routes = new Routes(endpoints(credentials), authenticators(credentials, overrides));
    }

    public ServerConfig config() {
        return config;
    }

    public Engine engine() {
        return engine;
    }

    public Backend backend() {
        return backend;
    }

    public Groups groups() {
        return groups;
    }

    public JobServices jobs() {
        return jobs;
    }

    public Resources resources() {
        return resources;
    }

    public FlowServices flows() {
        return flows;
    }

    public Access access() {
        return access;
    }

    public Routes routes() {
        return routes;
    }

    public ManagementRoutes xxlJobRoutes() {
        return new ManagementRoutes(new ManagedServices(backend, groups, jobs, runs, logs, access), site);
    }

    Cluster cluster() {
        return cluster;
    }

    FirstCredentials firstCredentials() {
        return new FirstCredentials(
                backend.vertx(), config, adminToken, new HostAccess(backend.database(), access.passwords()));
    }

    /** The verticles beside the engine's. They start before it, and stop after it and the HTTP server. */
    List<Deployable> verticles() {
        Database database = backend.database();
        List<Deployable> verticles = new ArrayList<>(alerting.verticles(engine::isReady));
        verticles.add(0, new EncryptionVerticle(database, engine.nodeId()));
        verticles.add(jobs.triggers().verticle());
        verticles.add(new CalendarWatchVerticle(backend));
        verticles.add(new FlowWaitVerticle(backend, flowRunner));
        verticles.add(new DeadlineWatchVerticle(backend, flows.runs()));
        verticles.add(pauses);
        verticles.add(new TaskVerticle(backend, engine.handover()));
        verticles.add(new PurgeVerticle("Removing old tasks", database, tx -> TaskStore.purge(tx, config.retention())));
        verticles.add(new PurgeVerticle(
                "Purging the audit trail", database, tx -> AuditStore.purgeTriggers(tx, config.retention())));
        verticles.add(new PurgeVerticle(
                "Removing old flow runs", database, tx -> FlowRunStore.purge(tx, config.retention())));
        verticles.add(
                new PurgeVerticle("Removing old alerts", database, tx -> AlertStore.purge(tx, config.retention())));
        return verticles;
    }

    private void addListeners(FireLedger ledger, @Nullable SpanExport spans) {
        ledger.addListener(flowRunner);
        ledger.addListener(metrics.runCounter());
        ledger.addListener(alerting.raiser());
        if (spans != null) {
            ledger.addListener(spans.listener());
        }
        flowRunner.addListener(alerting.raiser());
    }

    private Engine makeEngine(Opened opened, EngineParts parts) {
        EngineSettings settings = new EngineSettings(
                config.nodeName(), opened.url(), config.misfireThreshold(), config.retention(), config.executorTrust());
        Engine made = new Engine(opened.vertx(), opened.bus(), opened.notices(), opened.connection(), parts, settings);
        made.resetWith(opened.database());
        return made;
    }

    private JobServices makeJobs(Guards guards, Triggers triggers) {
        JobQueries queries = new JobQueries(backend);
        JobSaver saver = new JobSaver(backend, guards);
        return new JobServices(
                saver,
                new JobActions(backend, guards, triggers),
                queries,
                new Scripts(backend, queries, saver),
                triggers);
    }

    private Alerting makeAlerting(Opened opened, AlertPace pace) {
        Links links = new Links(Objects.toString(config.publicUrl(), opened.url()));
        return new Alerting(
                backend,
                opened.notices().nodeId(),
                new Alerting.Settings(links, config.heartbeatUrl(), backend.zone(), pace));
    }

    private List<Endpoint> endpoints(Credentials credentials) {
        List<Endpoint> all = new ArrayList<>();
        all.addAll(new ExecutorRoutes(executorCalls).endpoints());
        all.addAll(new GroupRoutes(backend, groups, executorCalls).endpoints());
        all.addAll(new JobRoutes(backend, jobs).endpoints());
        all.addAll(new RunRoutes(backend, runs, forcedEnds, reruns, logs).endpoints());
        all.addAll(new ClusterRoutes(backend, cluster, new Overview(backend), engine::readiness).endpoints());
        all.addAll(new FlowRoutes(backend, jobs.actions(), flows).endpoints());
        all.addAll(new FlowRunRoutes(backend, flows).endpoints());
        all.addAll(new FlowEventRoutes(flows.events()).endpoints());
        all.addAll(new CalendarRoutes(backend, flows.calendars()).endpoints());
        all.addAll(new ResourceRoutes(backend, resources).endpoints());
        all.addAll(new JobFileRoutes(new Definitions(backend, groups, resources, jobs, flows)).endpoints());
        all.addAll(new TaskRoutes(backend, tasks).endpoints());
        all.addAll(new MetricsRoutes(metrics).endpoints());
        all.addAll(new SessionRoutes(access, credentials).endpoints());
        all.addAll(SignOnRoutes.endpoints(backend, credentials, config.oidc()));
        all.addAll(new UserRoutes(backend, access).endpoints());
        all.addAll(new TokenRoutes(access.tokens(), credentials, backend.clock()).endpoints());
        all.addAll(new AlertRoutes(new Alerts(backend)).endpoints());
        all.addAll(new AlertChannelRoutes(new AlertChannels(backend, alerting)).endpoints());
        all.addAll(xxlJobRoutes().endpoints());
        all.add(Endpoint.get(
                        NodeDepartures.INSTANCE_PATH,
                        Permission.PUBLIC,
                        call -> Future.succeededFuture(Response.ok(Map.of("node", engine.nodeId()))))
                .outsideApi());
        all.addAll(new AdminHealthRoutes(engine::isReady, site).endpoints());
        all.addAll(new ConsoleRoutes(backend.vertx(), config.basePath()).endpoints());
        all.add(new OpenApi(OPEN_API, all, config.basePath()).endpoint());
        return all;
    }

    /** The metrics token comes before the credentials that need the database, so that it works without one. */
    private List<Authenticator> authenticators(Credentials credentials, Overrides overrides) {
        List<Authenticator> all = new ArrayList<>();
        String metricsToken = config.metricsToken();
        if (metricsToken != null) {
            all.add(MetricsRoutes.scraper(metricsToken, config.basePath()));
        }
        all.add(Authenticator.bearer(adminToken::identify));
        all.add(credentials);
        all.addAll(overrides.authenticators());
        return all;
    }
}
