package io.carillon.access.user;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a user or an API token was given. Roles are in their stored spelling.
 *
 * @param everywhere a role in every group, those made later too
 */
public record Rights(boolean administrator, @Nullable String everywhere, List<InGroup> roles, boolean scripts) {
    public static final Rights ADMINISTRATOR = new Rights(true, null, List.of(), true);

    /** A role in one group. */
    public record InGroup(int groupId, String group, String role) {}

    public Map<String, Object> toMap() {
        Map<String, String> byGroup = new TreeMap<>();
        roles.forEach(held -> byGroup.put(held.group(), held.role()));
        Map<String, Object> rights = new LinkedHashMap<>();
        rights.put("administrator", administrator);
        if (everywhere != null) {
            rights.put("role", everywhere);
        }
        rights.put("roles", byGroup);
        rights.put("scripts", scripts);
        return rights;
    }
}
