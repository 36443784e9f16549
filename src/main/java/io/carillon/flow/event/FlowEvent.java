package io.carillon.flow.event;

import io.carillon.flow.definition.WaitFor;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.protocol.Messages;
import java.time.Instant;
import java.time.LocalDate;

/** An event as it was first posted. */
public record FlowEvent(
        long id, String name, LocalDate businessDate, String message, String postedBy, Instant postedAt) {
    /** What is posted. */
    public record Post(String name, LocalDate businessDate, String message) {
        static final Shape SHAPE = new Shape("EventPost");
        private static final Field<String> NAME = SHAPE.required("name", FieldType.line(WaitFor.MAX_EVENT_NAME), "");
        private static final Field<LocalDate> DATE = SHAPE.required("businessDate", FieldType.DATE, "");
        private static final Field<String> MESSAGE = SHAPE.optional(
                "message", FieldType.text(Messages.MAX_LIST), "", "Becomes the result of the steps that wait for it");

        static Post read(Value post) {
            SHAPE.check(post);
            return new Post(NAME.from(post), DATE.from(post), MESSAGE.from(post));
        }
    }
}
