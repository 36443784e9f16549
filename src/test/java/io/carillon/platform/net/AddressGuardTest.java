package io.carillon.platform.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressGuardTest {
    @ParameterizedTest
    @ValueSource(strings = {"169.254.0.7", "::ffff:169.254.0.7", "fe80::1", "0.0.0.0", "224.0.0.1", "fd00:ec2::254"})
    void theseAreRefusedEvenInsideAnAllowedRange(String literal) throws Exception {
        assertThat(AddressGuard.objection(InetAddress.getByName(literal), List.of("0.0.0.0/0", "::/0")))
                .asString()
                .contains("never called");
    }

    @Test
    void rangesConfineAGroup() throws Exception {
        List<String> ranges = List.of(AddressGuard.range("10.1.2.3/16"), AddressGuard.range("::1"));
        assertThat(ranges).containsExactly("10.1.0.0/16", "::1");
        assertThat(AddressGuard.objection(InetAddress.getByName("10.1.255.1"), ranges))
                .isNull();
        assertThat(AddressGuard.objection(InetAddress.getByName("::1"), ranges)).isNull();
        assertThat(AddressGuard.objection(InetAddress.getByName("10.2.0.1"), ranges))
                .asString()
                .contains("outside");
        assertThat(AddressGuard.objection(InetAddress.getByName("10.2.0.1"), List.of()))
                .isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "10.1", "10.0.0.0/33", "example.com", "10.*.0.1"})
    void aMalformedRangeIsRefused(String text) {
        assertThatThrownBy(() -> AddressGuard.range(text)).hasMessageContaining("such as 10.0.0.0/8");
    }
}
