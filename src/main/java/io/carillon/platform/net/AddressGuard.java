package io.carillon.platform.net;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressNetwork;
import inet.ipaddr.IPAddressString;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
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

    private static final String RANGE = "(\\d+(\\.\\d+){3}|[\\p{XDigit}.]*:[\\p{XDigit}:.]+)(/\\d+)?";

    private AddressGuard() {}

    /** Checks an address or CIDR range as an administrator typed it, and gives its usual spelling. */
    public static String range(String text) {
        return parse(text).toCanonicalString();
    }

    /** Why the address may not be called, or null if it may. No ranges means any. */
    public static @Nullable Phrase objection(InetAddress address, List<String> allowedRanges) {
        if (address.isLinkLocalAddress() || address.isMulticastAddress() || address.isAnyLocalAddress()) {
            return Phrase.of("net.linkLocal", address.getHostAddress());
        }
        IPAddress candidate = ADDRESSES.from(address).withoutPrefixLength();
        if (within(candidate, METADATA)) {
            return Phrase.of("net.metadata", address.getHostAddress());
        }
        if (!allowedRanges.isEmpty() && !within(candidate, allowedRanges)) {
            return Phrase.of("net.outsideRanges", address.getHostAddress());
        }
        return null;
    }

    /** False if the text is no address or range. */
    static boolean isWithin(InetAddress address, String range) {
        return range.matches(RANGE)
                && new IPAddressString(range).isValid()
                && within(ADDRESSES.from(address).withoutPrefixLength(), List.of(range));
    }

    private static boolean within(IPAddress address, List<String> ranges) {
        return ranges.stream()
                .anyMatch(range -> RANGES.get(range, AddressGuard::parse).contains(address));
    }

    private static IPAddress parse(String text) {
        IPAddress range = text.matches(RANGE) ? new IPAddressString(text).getAddress() : null;
        if (range == null) {
            throw new InvalidInput("", Phrase.of("net.badRange", Words.quote(text)));
        }
        return range.isPrefixed() ? range.toPrefixBlock() : range;
    }
}
