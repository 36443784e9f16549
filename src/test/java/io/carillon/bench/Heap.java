package io.carillon.bench;

import io.carillon.testing.CarillonProcess;
import java.util.regex.Pattern;

/** A node's heap after a full collection, read from its GC log. */
final class Heap {
    static final String LOG_FLAG = "-Xlog:gc";

    private static final Pattern FULL = Pattern.compile("Pause Full \\(Diagnostic Command\\) \\d+M->(\\d+)M");

    private Heap() {}

    static long liveMegabytes(Stage stage) {
        CarillonProcess node = stage.nodes().get(0);
        Proc.jcmd(node.handle(), "GC.run");
        return FULL.matcher(node.stdout())
                .results()
                .map(pause -> Long.parseLong(pause.group(1)))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new IllegalStateException("The node's GC log shows no full collection"));
    }
}
