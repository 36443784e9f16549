package io.carillon.server.config;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks a node's settings out of the {@code CARILLON_*} variables, which it shares with other users of the prefix. */
final class Environment {
    private static final String OTHER_COMMANDS =
            "URL|TOKEN|(PREVIOUS_)?GROUP_TOKEN|TEST_.*|HOME|VERSION|SECRET_.*|SECRETS_.*";
    private static final String SCRIPTS =
            "(JOB|RUN|FIRE|SHARD|FLOW|PARENT)_.*|INPUTS|ATTEMPT|SCHEDULED_AT|BUSINESS_DATE";

    /** Kubernetes sets these in every pod for a service whose name starts with "carillon". */
    private static final String SERVICE_LINKS = "(.*_)?(SERVICE_(HOST|PORT.*)|PORT_\\d+_(TCP|UDP|SCTP).*)";

    private static final Pattern SERVICE_ADDRESS = Pattern.compile("(tcp|udp|sctp)://.*");
    private static final Pattern NOT_OURS =
            Pattern.compile(Setting.PREFIX + "(" + String.join("|", OTHER_COMMANDS, SCRIPTS, SERVICE_LINKS) + ")");

    private Environment() {}

    static Map<Setting, String> settings(Map<String, String> variables) {
        Map<String, Setting> known =
                Arrays.stream(Setting.values()).collect(Collectors.toMap(Setting::variable, setting -> setting));
        Map<Setting, String> settings = new EnumMap<>(Setting.class);
        new TreeMap<>(variables).forEach((name, value) -> {
            if (isForNode(name, value)) {
                Setting setting = known.get(name);
                if (setting == null) {
                    throw new InvalidInput(name, Phrase.of("server.unknownVariable", Words.hint(name, known.keySet())));
                }
                settings.put(setting, value);
            }
        });
        return settings;
    }

    private static boolean isForNode(String name, String value) {
        boolean serviceAddress =
                name.endsWith("_PORT") && SERVICE_ADDRESS.matcher(value).matches();
        return name.startsWith(Setting.PREFIX)
                && !serviceAddress
                && !NOT_OURS.matcher(name).matches();
    }
}
