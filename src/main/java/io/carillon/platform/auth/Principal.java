package io.carillon.platform.auth;

import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A person or program, with its rights.
 *
 * @param name for the audit trail
 * @param everywhere a role in every group, those made later too
 * @param roles by group id
 * @param scripts may write scripts and {@code command} jobs, in the groups where it is an editor
 */
public record Principal(
        String name, boolean administrator, @Nullable Role everywhere, Map<Integer, Role> roles, boolean scripts) {

    public static Principal administrator(String name) {
        return new Principal(name, true, null, Map.of(), true);
    }

    /** Who stands behind a principal's name. A token is named {@code owner:name}, or without an owner {@code token:name}. */
    public static String person(String name) {
        return name.startsWith("token:") ? "admin-token" : name.split(":", 2)[0];
    }

    /** The groups in which it has at least this role. */
    public GroupScope scope(Role role) {
        return hasEverywhere(role)
                ? GroupScope.ALL
                : new GroupScope(roles.keySet().stream()
                        .filter(group -> may(role, group))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    public boolean may(Role role, int groupId) {
        Role held = roles.get(groupId);
        return hasEverywhere(role) || (held != null && held.includes(role));
    }

    /** Refuses unless it has the role. {@code what}, such as {@code job 12}, is "not found" if it may not even be seen. */
    public void require(Role role, int groupId, Phrase what) {
        if (!may(Role.VIEWER, groupId)) {
            throw Refusal.notFound(what);
        }
        if (!may(role, groupId)) {
            throw forbidden(Phrase.of("access.roleFor", role.phrase(), what));
        }
    }

    public void require(Permission permission) {
        boolean granted = switch (permission) {
            case PUBLIC, EXECUTOR, SIGNED_IN -> true;
            case VIEWER -> hasSomewhere(Role.VIEWER);
            case OPERATOR -> hasSomewhere(Role.OPERATOR);
            case EDITOR -> hasSomewhere(Role.EDITOR);
            case ADMINISTRATOR -> administrator;
        };
        if (!granted) {
            throw forbidden(Phrase.of(
                    "access.role",
                    permission == Permission.ADMINISTRATOR
                            ? Phrase.of("access.administrator")
                            : Role.valueOf(permission.name()).phrase()));
        }
    }

    /** Saving a job that runs code of its author's choice is a right of its own. */
    public void requireScripts() {
        if (!administrator && !scripts) {
            throw forbidden(Phrase.of("access.rightToCode"));
        }
    }

    private boolean hasEverywhere(Role role) {
        return administrator || (everywhere != null && everywhere.includes(role));
    }

    private boolean hasSomewhere(Role role) {
        return hasEverywhere(role) || roles.values().stream().anyMatch(held -> held.includes(role));
    }

    private Refusal forbidden(Phrase right) {
        return new Refusal(Refusal.Kind.FORBIDDEN, Phrase.of("access.forbidden", right, name));
    }
}
