package io.carillon.core.job;

import io.carillon.input.Value;
import io.carillon.input.Words;
import java.util.Map;

/** What a job's runs do. */
public sealed interface Action {
    /** The handler that runs its parameter as a command line. */
    Action COMMAND = new Handler("command");

    /** Calls the handler that executors registered under this name. */
    record Handler(String name) implements Action {}

    /** Has an executor interpret the source. */
    record Script(Language language, String source) implements Action {
        public static final int MAX_SOURCE = 512 * 1024;

        public static Script read(Value script) {
            script.object("language", "source");
            Value source = script.get("source");
            if (source.text(MAX_SOURCE).isBlank()) {
                throw source.invalid("must not be blank");
            }
            return new Script(script.get("language").choice(Language.class), source.text(MAX_SOURCE));
        }

        public Map<String, Object> toMap() {
            return Map.of("language", Words.of(language), "source", source);
        }
    }

    /** Starts a flow run. The run stays live, on no executor, until the flow run ends. */
    record Flow() implements Action {}

    /** Groovy runs on stock XXL-JOB executors only. */
    enum Language {
        SHELL,
        PYTHON,
        PYTHON2,
        NODEJS,
        PHP,
        POWERSHELL,
        GROOVY
    }
}
