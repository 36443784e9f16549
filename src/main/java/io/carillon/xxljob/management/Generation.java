package io.carillon.xxljob.management;

import io.carillon.input.Value;
import io.carillon.platform.http.JsonText;
import io.carillon.platform.http.Response;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The two families of login and reply. No request names its version, so its cookie and its fields have to tell. */
enum Generation {
    /** Up to 3.1.1. */
    OLDER("XXL_JOB_LOGIN_IDENTITY", "/login", "/logout"),
    /** From 3.2.0, which still has the older payload key and paging. */
    NEWER("xxl_job_login_token", "/auth/doLogin", "/auth/logout");

    static final String LOGIN_PAGE = "/toLogin";
    static final String NEWER_LOGIN_PAGE = "/auth/login";

    private static final int SUCCESS = 200;
    private static final int FAILURE = 500;

    final String cookie;
    final String login;
    final String logout;

    Generation(String cookie, String login, String logout) {
        this.cookie = cookie;
        this.login = login;
        this.logout = logout;
    }

    static Generation of(HttpServerRequest request) {
        boolean newer =
                request.getCookie(NEWER.cookie) != null || request.path().matches(".*/(insert|delete|auth/\\w+)/?");
        return newer ? NEWER : OLDER;
    }

    /** The same, now that the fields are known. */
    Generation given(Value form) {
        return isOffsetPaging(form) || form.get("ids[]").isPresent() ? NEWER : this;
    }

    Response success(Value form, @Nullable Object payload, Locale language) {
        if (payload instanceof Adjusted adjusted) {
            String changes = adjusted.message(language);
            return changes == null
                    ? success(form, adjusted.payload(), language)
                    : send(envelope(SUCCESS, changes, adjusted.payload()));
        }
        if (!(payload instanceof Numbered<?> page)) {
            return send(envelope(SUCCESS, this == OLDER ? null : "Success", payload));
        }
        boolean byStart = form.get("start").isPresent() || form.get("length").isPresent();
        if (this == OLDER || (byStart && !isOffsetPaging(form))) {
            return send(
                    JsonObject.of("recordsTotal", page.total(), "recordsFiltered", page.total(), "data", page.items()));
        }
        Numbered.Window window = Form.window(form);
        return send(JsonObject.of("code", SUCCESS, "msg", "Success", "success", true)
                .put(
                        "data",
                        JsonObject.of(
                                "total",
                                page.total(),
                                "data",
                                page.items(),
                                "offset",
                                window.offset(),
                                "pagesize",
                                window.size())));
    }

    Response failure(String message) {
        return send(envelope(FAILURE, message, null));
    }

    /** Older clients look for the redirect. One that follows it, whatever its version, finds the newer answer there. */
    Response notLoggedIn(String root) {
        return this == NEWER
                ? failure("not login")
                : Response.bytes(
                                302,
                                Response.JSON,
                                envelope(FAILURE, "not login", null).toBuffer())
                        .withHeader("Location", root + LOGIN_PAGE);
    }

    private JsonObject envelope(int code, @Nullable String message, @Nullable Object payload) {
        var reply = new JsonObject().put("code", code).put("msg", message).put("content", payload);
        return this == OLDER ? reply : reply.put("data", payload).put("success", code == SUCCESS);
    }

    private static boolean isOffsetPaging(Value form) {
        return form.get("offset").isPresent() || form.get("pagesize").isPresent();
    }

    private static Response send(JsonObject reply) {
        return Response.bytes(200, Response.JSON + ";charset=UTF-8", JsonText.write(reply));
    }
}
