package io.carillon.bench;

import io.carillon.bench.Stopwatch.Target;
import io.carillon.console.Browser;
import org.opentest4j.TestAbortedException;

/** The console's pages in headless Chromium, by the browser's own clock. */
final class ConsoleTimings {
    private static final Target PAGE = Target.flat(300);
    private static final String ROWS = "table.data tbody tr";

    /** Gives the page's clock once the frame that shows the element has been drawn. */
    private static final String SHOWN = """
            const shown = (css) => new Promise((resolve) => {
              const look = () => document.querySelector(css) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
              requestAnimationFrame(look);
            });
            """;

    /** By way of an address that has no page, so that nothing of the last page can be taken for the next. */
    private static final String OPEN = SHOWN + """
            location.hash = "/nowhere";
            return shown("main > .empty").then((start) => {
              location.hash = arguments[0];
              return shown(arguments[1]).then((end) => end - start);
            });
            """;

    private final Browser browser;
    private final Stopwatch watch;

    private ConsoleTimings(Browser browser, Stopwatch watch) {
        this.browser = browser;
        this.watch = watch;
    }

    static void measure(Estate estate, Stopwatch watch, LibraryTimings.Runs runs, ApiTimings.Flow flow) {
        try (Browser browser = new Browser(estate.stage.executors.directory())) {
            ConsoleTimings console = new ConsoleTimings(browser, watch);
            console.load(estate.api);
            console.pages(estate, runs, flow);
        } catch (TestAbortedException noBrowser) {
            Text.progress("The console is left out: %s", noBrowser.getMessage());
        }
    }

    private void load(Http api) {
        browser.visitAfresh(api.base() + "/#/jobs");
        browser.script("sessionStorage.setItem('carillon.token', arguments[0])", api.token());
        watch.note("Console: reload, until the jobs show", Target.flat(1000), Stopwatch.median(() -> {
            browser.reload();
            return millis(SHOWN + "return shown(arguments[0])", ROWS);
        }));
    }

    private void pages(Estate estate, LibraryTimings.Runs runs, ApiTimings.Flow flow) {
        String job = "/jobs/" + estate.jobs[1];
        watch.note("Console: the overview", PAGE, open("/", ".uplot"));
        watch.note(
                "Console: jobs, runs, groups or the audit",
                PAGE,
                open("/jobs", ROWS),
                open("/runs", ROWS),
                open("/groups", ROWS),
                open("/audit", ROWS));
        watch.note(
                "Console: a job, its editor, or a calendar",
                PAGE,
                open(job, ROWS),
                open(job + "/edit", "form.editor"),
                open("/calendars/" + estate.calendar, ".month"));
        watch.note(
                "Console: a 1 MB log, or a fire of 100 shards",
                PAGE,
                open("/runs/" + runs.logged(), ".log-line"),
                open("/fires/" + runs.shardedFire(), ROWS));
        watch.note(
                "Console: a flow of 20 steps, its run or its editor",
                PAGE,
                open("/flows/" + flow.id(), "body:has(.step-grid) .graph"),
                open("/flow-runs/" + flow.run(), ".graph"),
                open("/flows/" + flow.id() + "/edit", ".graph"));
    }

    private double open(String path, String css) {
        return Stopwatch.median(() -> millis(OPEN, path, css));
    }

    private double millis(String script, Object... arguments) {
        return ((Number) browser.script(script, arguments)).doubleValue();
    }
}
