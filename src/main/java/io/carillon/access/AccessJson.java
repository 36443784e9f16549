package io.carillon.access;

import io.carillon.access.login.Session;
import io.carillon.access.token.ApiToken;
import io.carillon.access.token.ApiTokens;
import io.carillon.access.user.Rights;
import io.carillon.access.user.User;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** Users, sessions and tokens as the API shows them. */
public final class AccessJson {
    private AccessJson() {}

    public static Map<String, Object> of(Identity caller) {
        Map<String, Object> shown = new LinkedHashMap<>();
        shown.put("name", caller.who().name());
        shown.put("kind", caller.session() == null ? "token" : "user");
        shown.put("userId", caller.userId());
        shown.put("federated", caller.session() != null && caller.session().federated());
        shown.putAll(caller.rights().toMap());
        shown.put("expiresAt", caller.expiresAt());
        return shown;
    }

    public static Map<String, Object> of(User user) {
        Map<String, Object> shown = holder(user.id(), user.name(), user.rights(), user.createdAt());
        shown.put("hasPassword", user.hasPassword());
        shown.put("federated", user.federated());
        shown.put("version", user.version());
        shown.put("lastLoginAt", user.lastLoginAt());
        return shown;
    }

    public static Map<String, Object> of(ApiToken token) {
        Map<String, Object> shown = holder(token.id(), token.name(), token.rights(), token.createdAt());
        shown.put("owner", token.owner());
        shown.put("expiresAt", token.expiresAt());
        shown.put("lastUsedAt", token.lastUsedAt());
        return shown;
    }

    public static Map<String, Object> of(ApiTokens.Issued issued) {
        Map<String, Object> shown = of(issued.token());
        shown.put("token", issued.secret());
        return shown;
    }

    public static Map<String, Object> of(Session session, Identity caller) {
        Map<String, Object> shown = new LinkedHashMap<>();
        shown.put("id", session.id());
        shown.put("user", session.user());
        shown.put("scope", session.scope());
        shown.put("address", session.visitor().address());
        shown.put("agent", session.visitor().agent());
        shown.put("current", caller.session() != null && caller.session().id() == session.id());
        shown.put("createdAt", session.createdAt());
        shown.put("seenAt", session.seenAt());
        shown.put("expiresAt", session.expiresAt());
        return shown;
    }

    private static Map<String, Object> holder(long id, String name, Rights rights, Instant createdAt) {
        Map<String, Object> shown = new LinkedHashMap<>();
        shown.put("id", id);
        shown.put("name", name);
        shown.putAll(rights.toMap());
        shown.put("createdAt", createdAt);
        return shown;
    }
}
