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

    /** Chooses a file in the dialog of the calendar that is open, and closes the dialog again. */
    private static final String IMPORT = SHOWN + """
            document.querySelector("main button.primary").click();
            return shown("dialog input[type=file]").then((start) => {
              const chosen = new DataTransfer();
              chosen.items.add(new File([arguments[0]], "days.csv"));
              const input = document.querySelector("dialog input[type=file]");
              input.files = chosen.files;
              input.dispatchEvent(new Event("change"));
              return shown("#rehearsal .month").then((end) => end - start).finally(() => input.closest("dialog").close());
            });
            """;

    private final Browser browser;
    private final Stopwatch watch;

    private ConsoleTimings(Browser browser, Stopwatch watch) {
        this.browser = browser;
        this.watch = watch;
    }

    static void measure(
            Estate estate,
            Stopwatch watch,
            LibraryTimings.Runs runs,
            ApiTimings.Flow flow,
            long taskJob,
            NightApiTimings.Line line) {
        try (Browser browser = new Browser(estate.stage.executors.directory())) {
            ConsoleTimings console = new ConsoleTimings(browser, watch);
            console.load(estate.api);
            console.pages(estate, runs, flow);
            console.night(estate, taskJob, line);
            console.importPreview(estate);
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

    private void night(Estate estate, long taskJob, NightApiTimings.Line line) {
        String tasks = "/jobs/" + taskJob + "?tab=tasks";
        watch.note(
                "Console: a job's tasks, by state or prefix",
                PAGE,
                open(tasks, ROWS),
                open(tasks + "&state=started", ROWS),
                open(tasks + "&prefix=order-0-99", ROWS));
        watch.note(
                "Console: flows, flow runs or events",
                PAGE,
                open("/flows", ROWS),
                open("/flows?tab=runs", ROWS),
                open("/flows?tab=events&group=" + estate.nightGroup, ROWS));
        watch.note(
                "Console: resources, or one with 1,000 in line",
                PAGE,
                open("/resources", ROWS),
                open("/resources/" + line.resource(), ROWS));
        watch.note(
                "Console: a live fan-out of 1,000, or its fire",
                PAGE,
                open("/flow-runs/" + line.flowRun(), ".graph"),
                open("/fires/" + line.fire(), ROWS));
        watch.note(
                "Console: searched jobs, waiting runs, or a group",
                PAGE,
                open("/jobs?q=job-99", ROWS),
                open("/runs?state=waiting", ROWS),
                open("/groups/" + estate.group, ROWS));
    }

    private void importPreview(Estate estate) {
        String file = new CalendarFiles(estate).csv();
        watch.note("Console: preview a year's calendar file", Target.growing(300), Stopwatch.median(() -> {
            millis(OPEN, "/calendars/" + estate.calendar, ".month");
            return millis(IMPORT, file);
        }));
    }

    private double open(String path, String css) {
        return Stopwatch.median(() -> millis(OPEN, path, css));
    }

    private double millis(String script, Object... arguments) {
        return ((Number) browser.script(script, arguments)).doubleValue();
    }
}
