package io.carillon.access.user;

import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares stored rights. */
public final class Ranks {
    private Ranks() {}

    public static Principal principal(String name, Rights rights) {
        Map<Integer, Role> roles = rights.roles().stream()
                .collect(Collectors.toUnmodifiableMap(Rights.InGroup::groupId, held -> role(held.role())));
        String everywhere = rights.everywhere();
        return new Principal(
                name, rights.administrator(), everywhere == null ? null : role(everywhere), roles, rights.scripts());
    }

    /** What both allow. */
    public static Rights common(Rights a, Rights b) {
        if (a.administrator() || b.administrator()) {
            return b.administrator() ? a : b;
        }
        Map<Integer, Rights.InGroup> roles = new TreeMap<>();
        for (Rights.InGroup held :
                Stream.concat(a.roles().stream(), b.roles().stream()).toList()) {
            String role = lower(inGroup(a, held.groupId()), inGroup(b, held.groupId()));
            if (role != null) {
                roles.put(held.groupId(), new Rights.InGroup(held.groupId(), held.group(), role));
            }
        }
        return new Rights(
                false, lower(a.everywhere(), b.everywhere()), List.copyOf(roles.values()), a.scripts() && b.scripts());
    }

    private static @Nullable String inGroup(Rights rights, int groupId) {
        return Stream.concat(
                        Stream.ofNullable(rights.everywhere()),
                        rights.roles().stream()
                                .filter(held -> held.groupId() == groupId)
                                .map(Rights.InGroup::role))
                .max(Comparator.comparing(Ranks::role))
                .orElse(null);
    }

    private static @Nullable String lower(@Nullable String a, @Nullable String b) {
        if (a == null || b == null) {
            return null;
        }
        return role(a).includes(role(b)) ? b : a;
    }

    private static Role role(String word) {
        return Words.parse(Role.class, word);
    }
}
