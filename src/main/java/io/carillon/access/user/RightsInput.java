package io.carillon.access.user;

import static io.carillon.input.FieldType.BOOL;
import static io.carillon.input.FieldType.choice;

import io.carillon.core.Work;
import io.carillon.core.group.Group;
import io.carillon.core.group.GroupStore;
import io.carillon.input.Field;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rights as they are asked for.
 *
 * @param everywhere a role in every group, those made later too
 * @param roles by the name of the group
 */
public record RightsInput(boolean administrator, @Nullable Role everywhere, Map<String, Role> roles, boolean scripts) {
    private static final int MAX_ROLES = 5000;

    public static final Shape SHAPE = new Shape("Rights");
    private static final Field<Boolean> ADMINISTRATOR = SHAPE.optional("administrator", BOOL, false, "");
    private static final Field<Role> ROLE =
            SHAPE.optional("role", choice(Role.class), "A role in every group, later ones too");
    private static final Field<Map<String, Role>> ROLES =
            SHAPE.optional("roles", choice(Role.class).map(MAX_ROLES), Map.of(), "By the name of the group");
    private static final Field<Boolean> SCRIPTS =
            SHAPE.optional("scripts", BOOL, false, "May save scripts and command jobs, where an editor");

    public static RightsInput read(Value holder) {
        Map<String, Role> roles = ROLES.from(holder);
        roles.keySet().forEach(group -> new Value(ROLES.name(), group).line(255));
        return new RightsInput(ADMINISTRATOR.from(holder), ROLE.orNull(holder), roles, SCRIPTS.from(holder));
    }

    /** Refuses whatever the giver does not have. A group that the giver may not see does not exist. */
    public Future<Rights> givenBy(Work work) {
        Principal giver = work.who();
        if (administrator) {
            giver.require(Permission.ADMINISTRATOR);
            return Future.succeededFuture(Rights.ADMINISTRATOR);
        }
        if (everywhere != null && !giver.scope(everywhere).equals(GroupScope.ALL)) {
            throw beyond(giver, Phrase.of("access.roleEverywhere", everywhere.phrase()));
        }
        if (scripts && !giver.administrator() && !giver.scripts()) {
            throw beyond(giver, Phrase.of("access.rightToScripts"));
        }
        return GroupStore.named(work.tx(), roles.keySet(), GroupStore.Hold.AGAINST_DELETION)
                .map(groups -> {
                    List<Rights.InGroup> given = roles.entrySet().stream()
                            .map(asked -> inGroup(giver, asked.getKey(), groups.get(asked.getKey()), asked.getValue()))
                            .sorted(Comparator.comparingInt(Rights.InGroup::groupId))
                            .toList();
                    return new Rights(false, everywhere == null ? null : Words.of(everywhere), given, scripts);
                });
    }

    private static Rights.InGroup inGroup(Principal giver, String name, @Nullable Group group, Role role) {
        if (group == null || !giver.may(Role.VIEWER, group.id())) {
            throw new InvalidInput("roles." + name, Phrase.of("access.noGroup", Words.quote(name)));
        }
        if (!giver.may(role, group.id())) {
            throw beyond(giver, Phrase.of("access.roleIn", role.phrase(), name));
        }
        return new Rights.InGroup(group.id(), name, Words.of(role));
    }

    private static Refusal beyond(Principal giver, Phrase right) {
        return new Refusal(Refusal.Kind.FORBIDDEN, Phrase.of("access.cannotGive", giver.name(), right));
    }
}
