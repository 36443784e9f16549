package io.carillon.platform.document;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.emitter.Emitter;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Writes maps, lists and scalars as YAML. Text is quoted wherever any version of YAML could take it for something else. */
public final class YamlText {
    private static final int ITEMS_ON_A_LINE = 7;
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)\\p{L}[\\p{L}\\p{N}_./=@ -]*|\\d+(ms|[smhd])");
    private static final Pattern LINES = Pattern.compile("\\S[\\n\\t[^\\p{C}\\p{Zl}\\p{Zp}]]*");
    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setSplitLines(false)
            .setWidth(Integer.MAX_VALUE)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .build();

    private YamlText() {}

    public static String write(Map<String, ?> document) {
        StringBuilder text = new StringBuilder();
        Emitter out = new Emitter(SETTINGS, new StreamDataWriter() {
            @Override
            public void write(String part) {
                text.append(part);
            }

            @Override
            public void write(String part, int offset, int length) {
                text.append(part, offset, offset + length);
            }
        });
        out.emit(new StreamStartEvent());
        out.emit(new DocumentStartEvent(false, Optional.empty(), Map.of()));
        emit(out, document);
        out.emit(new DocumentEndEvent(false));
        out.emit(new StreamEndEvent());
        return text.toString();
    }

    private static void emit(Emitter out, Object value) {
        if (value instanceof Map<?, ?> map) {
            out.emit(new MappingStartEvent(Optional.empty(), Optional.empty(), true, FlowStyle.BLOCK));
            map.forEach((key, field) -> {
                emit(out, key);
                emit(out, field);
            });
            out.emit(new MappingEndEvent());
        } else if (value instanceof List<?> list) {
            boolean brief = list.size() <= ITEMS_ON_A_LINE && list.stream().allMatch(String.class::isInstance);
            out.emit(new SequenceStartEvent(
                    Optional.empty(), Optional.empty(), true, brief ? FlowStyle.FLOW : FlowStyle.BLOCK));
            list.forEach(item -> emit(out, item));
            out.emit(new SequenceEndEvent());
        } else {
            out.emit(new ScalarEvent(
                    Optional.empty(), Optional.empty(), new ImplicitTuple(true, true), value.toString(), style(value)));
        }
    }

    private static ScalarStyle style(Object value) {
        if (!(value instanceof String text) || PLAIN.matcher(text).matches()) {
            return ScalarStyle.PLAIN;
        }
        return text.contains("\n") && LINES.matcher(text).matches() ? ScalarStyle.LITERAL : ScalarStyle.DOUBLE_QUOTED;
    }
}
