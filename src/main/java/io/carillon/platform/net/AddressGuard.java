package io.carillon.platform.net;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressNetwork;
import inet.ipaddr.IPAddressString;
import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which resolved addresses a node may call. */
public final class AddressGuard {
    /** Cloud metadata services that live outside the link-local ranges. */
    private static final List<String> METADATA = List.of("fd00:ec2::254", "100.100.100.200");

    private static final IPAddressNetwork.IPAddressGenerator ADDRESSES = new IPAddressNetwork.IPAddressGenerator();
    private static final Cache<String, IPAddress> RANGES =
            Caffeine.newBuilder().maximumSize(10_000).build();

    private AddressGuard() {}

    /** Checks an address or CIDR range as an administrator typed it, and gives its usual spelling. */
    public static String range(String text) {
        return parse(text).toCanonicalString();
    }

    /** Why the address may not be called, or null if it may. No ranges means any. */
    public static @Nullable String objection(InetAddress address, List<String> allowedRanges) {
        if (address.isLinkLocalAddress() || address.isMulticastAddress() || address.isAnyLocalAddress()) {
            return address.getHostAddress() + " is a link-local, multicast or wildcard address, which is never called";
        }
        IPAddress candidate = ADDRESSES.from(address).withoutPrefixLength();
        if (within(candidate, METADATA)) {
            return address.getHostAddress() + " is a cloud metadata address, which is never called";
        }
        if (!allowedRanges.isEmpty() && !within(candidate, allowedRanges)) {
            return address.getHostAddress() + " is outside the group's allowed ranges";
        }
        return null;
    }

    private static boolean within(IPAddress address, List<String> ranges) {
        return ranges.stream()
                .anyMatch(range -> RANGES.get(range, AddressGuard::parse).contains(address));
    }

    private static IPAddress parse(String text) {
        IPAddress range = text.matches("(\\d+(\\.\\d+){3}|[\\p{XDigit}.]*:[\\p{XDigit}:.]+)(/\\d+)?")
                ? new IPAddressString(text).getAddress()
                : null;
        if (range == null) {
            throw new InvalidInput("", "expected an address or a range such as 10.0.0.0/8; got " + Words.quote(text));
        }
        return range.isPrefixed() ? range.toPrefixBlock() : range;
    }
}
