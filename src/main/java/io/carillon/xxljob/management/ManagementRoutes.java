package io.carillon.xxljob.management;

import static io.carillon.platform.auth.Permission.ADMINISTRATOR;
import static io.carillon.platform.auth.Permission.EDITOR;
import static io.carillon.platform.auth.Permission.OPERATOR;
import static io.carillon.platform.auth.Permission.VIEWER;

import io.carillon.access.Identity;
import io.carillon.core.Backend;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Problems;
import io.carillon.platform.http.PublicSite;
import io.carillon.platform.http.Response;
import io.carillon.xxljob.ImportedInstallationStore;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The table of XXL-JOB's management endpoints. They check their own cookie and permission, because their clients expect
 * a refusal as HTTP 200 with code 500. All that needs more than a viewer changes something, and so takes only POST.
 */
public final class ManagementRoutes {
    /** An operation under each of its names. */
    public record Operation(
            Permission permission, BiFunction<Principal, Value, Future<?>> action, List<String> paths) {}

    static final String CONTEXT_PATH = "/xxl-job-admin";
    static final List<String> CONTEXT_PATHS = List.of("", CONTEXT_PATH);

    /** The longest script, in three-byte characters that are percent-encoded. */
    private static final int FORM_BYTES = 5 << 20;

    private static final int LOGIN_BYTES = 16 << 10;

    private final Backend backend;
    private final PublicSite site;
    private final LoginEndpoints logins;
    private final List<Operation> operations;

    public ManagementRoutes(ManagedServices services, PublicSite site) {
        this.site = site;
        backend = services.backend();
        logins = new LoginEndpoints(services.access(), site);
        var jobs = new JobEndpoints(services);
        var groups = new GroupEndpoints(services);
        var logs = new LogEndpoints(services);
        operations = List.of(
                operation(VIEWER, jobs::list, "/jobinfo/pageList"),
                operation(VIEWER, (who, form) -> jobs.nextTimes(form), "/jobinfo/nextTriggerTime"),
                operation(EDITOR, jobs::add, "/jobinfo/add", "/jobinfo/insert"),
                operation(EDITOR, jobs::update, "/jobinfo/update"),
                operation(EDITOR, jobs::remove, "/jobinfo/remove", "/jobinfo/delete"),
                operation(OPERATOR, jobs::start, "/jobinfo/start"),
                operation(OPERATOR, jobs::stop, "/jobinfo/stop"),
                operation(OPERATOR, jobs::trigger, "/jobinfo/trigger"),
                operation(EDITOR, jobs::saveCode, "/jobcode/save"),
                operation(VIEWER, groups::list, "/jobgroup/pageList"),
                operation(VIEWER, groups::load, "/jobgroup/loadById"),
                operation(ADMINISTRATOR, groups::add, "/jobgroup/save", "/jobgroup/insert"),
                operation(ADMINISTRATOR, groups::update, "/jobgroup/update"),
                operation(ADMINISTRATOR, groups::remove, "/jobgroup/remove", "/jobgroup/delete"),
                operation(VIEWER, logs::list, "/joblog/pageList"),
                operation(VIEWER, logs::read, "/joblog/logDetailCat"),
                operation(VIEWER, jobs::ofGroup, "/joblog/getJobsByGroup"),
                operation(OPERATOR, logs::kill, "/joblog/logKill"),
                operation(EDITOR, logs::clear, "/joblog/clearLog"));
    }

    public List<Endpoint> endpoints() {
        List<Endpoint> endpoints = new ArrayList<>();
        for (String context : CONTEXT_PATHS) {
            for (Generation generation : Generation.values()) {
                endpoints.add(
                        endpoint(HttpMethod.POST, context + generation.login, call -> logins.logIn(call, generation))
                                .withBodyLimit(LOGIN_BYTES));
                endpoints.add(endpoint(
                        HttpMethod.POST, context + generation.logout, call -> logins.logOut(call, generation)));
            }
            for (HttpMethod method : List.of(HttpMethod.GET, HttpMethod.POST)) {
                for (String page : List.of(Generation.LOGIN_PAGE, Generation.NEWER_LOGIN_PAGE)) {
                    endpoints.add(endpoint(method, context + page, call -> Future.succeededFuture(loginPage(call))));
                }
                operations.forEach(operation -> operation.paths().stream()
                        .map(path -> endpoint(method, context + path, call -> serve(call, context, operation)))
                        .forEach(endpoints::add));
            }
        }
        return endpoints;
    }

    public List<Operation> operations() {
        return operations;
    }

    /** A person comes here by a bookmark, and a program by a redirect. Only a browser that opens a page sends this header. */
    private Response loginPage(Call call) {
        return call.context().request().headers().contains("Upgrade-Insecure-Requests")
                ? AdminHealthRoutes.toConsole(site)
                : Generation.NEWER.notLoggedIn("");
    }

    private Future<Response> serve(Call call, String context, Operation operation) {
        HttpServerRequest request = call.context().request();
        if (operation.permission() != VIEWER && !request.method().equals(HttpMethod.POST)) {
            throw new InvalidInput("", Phrase.of("xxljob.postOnly"));
        }
        Generation generation = Generation.of(request);
        return logins.identify(request)
                .compose(identity -> identity.map(Identity::who)
                        .map(who -> perform(call, generation, who, operation))
                        .orElseGet(() ->
                                ofStranger(call, generation).map(told -> told.notLoggedIn(site.basePath() + context))));
    }

    /** With no cookie to tell, a short form may, and else the version that was imported. */
    private Future<Generation> ofStranger(Call call, Generation byPath) {
        String length = call.context().request().getHeader(HttpHeaders.CONTENT_LENGTH);
        Future<Generation> byFields = length != null && length.matches("\\d{1,4}")
                ? Forms.read(call).map(byPath::given).otherwise(byPath)
                : Future.succeededFuture(byPath);
        return byFields.compose(told ->
                told == Generation.NEWER || call.context().request().getCookie(Generation.OLDER.cookie) != null
                        ? Future.succeededFuture(told)
                        : backend.database()
                                .session(ImportedInstallationStore::wasNewer)
                                .map(newer -> newer ? Generation.NEWER : told));
    }

    private static Future<Response> perform(Call call, Generation generation, Principal who, Operation operation) {
        // As in XXL-JOB, a user without a group is shown empty lists.
        who.require(operation.permission() == VIEWER ? Permission.SIGNED_IN : operation.permission());
        return Forms.read(call)
                .compose(form -> operation
                        .action()
                        .apply(who, form)
                        .compose(payload ->
                                call.offLoop(() -> generation.given(form).success(form, payload, call.locale()))));
    }

    private Endpoint endpoint(HttpMethod method, String path, Function<Call, Future<Response>> handler) {
        return Endpoint.of(
                        method,
                        path,
                        Permission.PUBLIC,
                        call -> Future.succeededFuture(call)
                                .compose(admitted -> {
                                    site.requireOwnOrigin(call.context().request());
                                    return handler.apply(call);
                                })
                                .recover(failure -> Future.succeededFuture(refusal(call, failure))))
                .withBodyLimit(FORM_BYTES)
                .outsideApi();
    }

    /** An outage stays a 503, as it is everywhere. */
    private static Response refusal(Call call, Throwable failure) {
        Phrase refused = failure instanceof Refusal refusal
                ? refusal.phrase()
                : failure instanceof InvalidInput invalid ? invalid.phrase() : null;
        return refused == null
                ? Problems.of(failure)
                : Generation.of(call.context().request()).failure(refused.in(call.locale()));
    }

    private static Operation operation(
            Permission permission, BiFunction<Principal, Value, Future<?>> action, String... paths) {
        return new Operation(permission, action, List.of(paths));
    }
}
