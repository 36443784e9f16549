package io.carillon.flow.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.carillon.core.job.JobSpec;
import io.carillon.flow.definition.FlowStep;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.protocol.Messages;
import io.vertx.core.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A step with {@code shardsFrom}: reads its items from a message, and gathers their results. Neither is ever cut. */
final class FanOut {
    private FanOut() {}

    /** The parameters of the shards: a string as it is, any other item as JSON. Fails with {@link InvalidInput}. */
    static List<String> items(String source, String message) {
        String step = Words.quote(source);
        if (Messages.wasCut(message, Messages.MAX_LENGTH)) {
            throw new InvalidInput("", Phrase.of("flow.listTooLong", step, message.length()));
        }
        List<String> items = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(message)) {
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                throw notAList(step, message);
            }
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(item(parser, message));
            }
            if (parser.nextToken() != null) {
                throw notAList(step, message);
            }
        } catch (IOException e) {
            throw notAList(step, message);
        }
        if (items.size() > FlowStep.MAX_ITEMS) {
            throw new InvalidInput("", Phrase.of("flow.tooManyItems", step, items.size(), FlowStep.MAX_ITEMS));
        }
        for (int index = 0; index < items.size(); index++) {
            String item = items.get(index);
            if (item.length() > JobSpec.MAX_PARAM || !item.equals(Messages.storable(item))) {
                throw new InvalidInput("", Phrase.of("flow.badItem", index, step, JobSpec.MAX_PARAM));
            }
        }
        return items;
    }

    /** Ends a step whose items have all succeeded. Results that do not fit matter only if a step follows. */
    static void join(OpenRun run, int step, ShardResults results) {
        String list = Json.encode(results.messages());
        Phrase problem = run.graph().children(step).isEmpty() ? null : problem(results, list);
        if (problem == null) {
            run.settle(step, StepState.SUCCEEDED, Phrase.verbatim(Messages.cut(list, Messages.MAX_LIST)), null);
        } else {
            run.settle(step, StepState.FAILED, problem, results);
        }
    }

    private static @Nullable Phrase problem(ShardResults results, String list) {
        int limit = Messages.stepLimit(results.messages().size());
        for (int index = 0; index < results.messages().size(); index++) {
            if (Messages.wasCut(Objects.requireNonNull(results.messages().get(index)), limit)) {
                return Phrase.of("flow.itemResultTooLong", index, limit);
            }
        }
        return list.length() > Messages.MAX_LIST
                ? Phrase.of("flow.resultsTooLong", list.length(), Messages.MAX_LIST)
                : null;
    }

    /** Taken from the text itself, so that an amount keeps every digit. */
    private static String item(JsonParser parser, String message) throws IOException {
        if (!parser.currentToken().isStructStart()) {
            return parser.getText();
        }
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren();
        return message.substring(start, (int) parser.currentTokenLocation().getCharOffset() + 1);
    }

    /** It does not quote the message, which may belong to another group. */
    private static InvalidInput notAList(String step, String message) {
        return new InvalidInput(
                "", message.isBlank() ? Phrase.of("flow.noList", step) : Phrase.of("flow.notAList", step));
    }
}
