package io.carillon.core.cluster;

import io.carillon.protocol.Registration;

/**
 * A registration, or its removal, whose token has been checked.
 *
 * @param registration with its address in the form of {@link ExecutorId#address(String)}
 */
public record Heartbeat(int groupId, String token, Registration registration, boolean removal) {
    @Override
    public String toString() {
        return registration.group() + " at " + registration.address();
    }
}
