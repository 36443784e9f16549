package io.carillon.executor.impl.run;

import io.carillon.executor.impl.Settings;
import io.carillon.executor.impl.builtin.FileWaitHandler;
import io.carillon.executor.impl.builtin.HttpHandler;
import io.carillon.executor.impl.builtin.ScriptCommands;
import io.carillon.executor.impl.secret.OfferedSecrets;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.Script;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the work for a run: the application's handlers, the built-in ones that are allowed, and scripts. */
public final class Handlers {
    private static final int NAMES_SHOWN = 50;

    private final Map<String, HandlerWork> byName = new HashMap<>();
    private final List<String> names;
    private final ScriptCommands scripts;
    private final OfferedSecrets secrets;

    public Handlers(
            Map<String, HandlerWork> own,
            Settings settings,
            ScriptCommands scripts,
            HttpHandler http,
            FileWaitHandler files,
            OfferedSecrets secrets) {
        this.secrets = secrets;
        this.scripts = scripts;
        if (settings.allowCommand) {
            byName.put("command", new HandlerWork.Blocking(scripts::runCommand));
        }
        if (!settings.httpHosts.isEmpty()) {
            byName.put("http", new HandlerWork.Async(http));
        }
        if (!settings.fileFolders.isEmpty()) {
            byName.put("file", new HandlerWork.Async(files));
        }
        byName.putAll(own);
        names = byName.keySet().stream().sorted().toList();
    }

    public List<String> names() {
        return names;
    }

    public HandlerWork find(RunRequest request) {
        HandlerWork work = HandlerTrace.around(named(request), request.traceparent());
        return request.secretsAt().isEmpty() ? work : secrets.before(work);
    }

    private HandlerWork named(RunRequest request) {
        Script script = request.script();
        if (script != null) {
            return scripts.work(script);
        }
        String name = Objects.requireNonNullElse(request.handler(), "");
        HandlerWork work = byName.get(name);
        return work == null ? new HandlerWork.Missing(explainMissing(name)) : work;
    }

    private Phrase explainMissing(String name) {
        String shown = String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())));
        Object some = names.size() > NAMES_SHOWN ? Phrase.of("executor.andMore", shown) : shown;
        Object known = names.isEmpty() ? Phrase.of("executor.none") : some;
        Object advice = switch (name) {
            case "command" -> Phrase.of("executor.allowCommand");
            case "http" -> Phrase.of("executor.listHttpHosts");
            case "file" -> Phrase.of("executor.listFileFolders");
            default -> Words.hint(name, names);
        };
        return Phrase.of("executor.noHandler", Words.quote(name), known, advice);
    }
}
