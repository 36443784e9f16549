package io.carillon.platform.auth;

import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.util.HexFormat;

/** Where a login comes from: an IP address and a {@code User-Agent}. */
public record Visitor(String address, String agent) {
    private static final int LENGTH = 200;
    private static final int IPV6_NETWORK_BYTES = 8;

    public Visitor {
        address = shown(address);
        agent = shown(agent);
    }

    /** What wrong passwords are counted by. One IPv6 host may use every address of its /64. */
    public String network() {
        return NetUtil.createInetAddressFromIpAddressString(address) instanceof Inet6Address ip
                        && !ip.isLoopbackAddress()
                ? HexFormat.of().formatHex(ip.getAddress(), 0, IPV6_NETWORK_BYTES)
                : address;
    }

    private static String shown(String header) {
        return header.substring(0, Math.min(LENGTH, header.length())).replaceAll("\\P{Print}", "?");
    }
}
