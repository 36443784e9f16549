package io.carillon.core.job;

import static io.carillon.input.FieldType.choice;
import static io.carillon.input.FieldType.object;
import static io.carillon.input.FieldType.text;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.util.Map;
import java.util.TreeMap;

/** What a job's runs do. */
public sealed interface Action {
    /** The handler that runs its parameter as a command line. */
    Action COMMAND = new Handler("command");

    /** The handler that makes the call which its parameter describes. */
    Action HTTP = new Handler("http");

    /** The like of it that XXL-JOB's sample executor has, and most applications copy. */
    Action STOCK_HTTP = new Handler("httpJobHandler");

    static boolean isHttpCall(Action action) {
        return action.equals(HTTP) || action.equals(STOCK_HTTP);
    }

    /** Calls the handler that executors registered under this name. */
    record Handler(String name) implements Action {}

    /** Has an executor interpret the source. */
    record Script(Language language, String source) implements Action {
        public static final int MAX_SOURCE = 512 * 1024;

        private static final Shape SHAPE = new Shape("Script");
        private static final Field<Language> LANGUAGE = SHAPE.required("language", choice(Language.class), "");
        private static final Field<String> SOURCE = SHAPE.required("source", text(MAX_SOURCE), "");
        static final FieldType<Script> TYPE = object(SHAPE, Script::read, Script::toMap);

        public static Script read(Value script) {
            String source = SOURCE.from(script);
            if (source.isBlank()) {
                throw SOURCE.in(script).invalid(Phrase.of("input.blank"));
            }
            return new Script(LANGUAGE.from(script), source);
        }

        public Map<String, Object> toMap() {
            Map<String, Object> script = new TreeMap<>();
            LANGUAGE.put(script, language);
            SOURCE.put(script, source);
            return script;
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
