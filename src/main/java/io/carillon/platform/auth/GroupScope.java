package io.carillon.platform.auth;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The groups that a query may touch: those with these ids, or with null all, deleted ones included. */
public record GroupScope(@Nullable Set<Integer> ids) {
    public static final GroupScope ALL = new GroupScope(null);
    public static final GroupScope NONE = new GroupScope(Set.of());

    public boolean contains(int groupId) {
        return ids == null || ids.contains(groupId);
    }

    public GroupScope only(int groupId) {
        return contains(groupId) ? new GroupScope(Set.of(groupId)) : NONE;
    }
}
