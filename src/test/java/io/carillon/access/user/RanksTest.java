package io.carillon.access.user;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RanksTest {
    @Property(tries = 300, seed = "7")
    void theCommonRightsAllowExactlyWhatBothAllow(@ForAll("rights") Rights a, @ForAll("rights") Rights b) {
        Principal first = Ranks.principal("a", a);
        Principal second = Ranks.principal("b", b);
        Principal common = Ranks.principal("both", Ranks.common(a, b));
        for (Role role : Role.values()) {
            for (int group = 1; group <= 4; group++) {
                assertThat(common.may(role, group)).isEqualTo(first.may(role, group) && second.may(role, group));
            }
        }
        assertThat(common.administrator()).isEqualTo(a.administrator() && b.administrator());
        assertThat(common.scripts()).isEqualTo(a.scripts() && b.scripts());
    }

    @Provide
    Arbitrary<Rights> rights() {
        Arbitrary<String> role = Arbitraries.of("viewer", "operator", "editor");
        Arbitrary<List<Rights.InGroup>> roles = Arbitraries.maps(Arbitraries.of(1, 2, 3), role)
                .ofMaxSize(3)
                .map(held -> held.entrySet().stream()
                        .map(each -> new Rights.InGroup(each.getKey(), "g" + each.getKey(), each.getValue()))
                        .toList());
        Arbitrary<Rights> limited = Combinators.combine(role.injectNull(0.5), roles, Arbitraries.of(true, false))
                .as((everywhere, held, scripts) -> new Rights(false, everywhere, held, scripts));
        return Arbitraries.oneOf(limited, limited, limited, Arbitraries.just(Rights.ADMINISTRATOR));
    }
}
