package io.carillon.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.carillon.platform.host.FreePort;
import io.carillon.testing.ApiClient;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.chromium.ChromiumNetworkConditions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium or Firefox, driven by what a person sees. Every step waits for the page, which redraws by itself. */
public final class Browser implements AutoCloseable {
    /** Selenium warns of its DevTools version, which nothing here uses. The field keeps the logger's level alive. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final RemoteWebDriver driver;
    private final List<String> errors = new ArrayList<>();

    /** Skips the tests if there is no Chromium on PATH, unless they are required. */
    public Browser(Path downloads) {
        this(() -> chromium(downloads));
    }

    private Browser(Supplier<RemoteWebDriver> start) {
        SELENIUM.setLevel(Level.SEVERE);
        driver = start.get();
        resize(1360, 1000);
    }

    /** Firefox hands out no log, so its tests do not see the page's errors. */
    static Browser firefox() {
        return new Browser(() -> {
            FirefoxOptions options = new FirefoxOptions()
                    .setBinary(onPath("firefox-esr", "firefox").toPath())
                    .addArguments("-headless")
                    .addPreference("intl.accept_languages", "en-US")
                    .addPreference("ui.prefersReducedMotion", 1)
                    // Firefox calls its maker as it starts. A proxy that is not there stops that, and loopback goes
                    // round it.
                    .addPreference("network.proxy.type", 1)
                    .addPreference("network.proxy.socks", "127.0.0.1")
                    .addPreference("network.proxy.socks_port", FreePort.find())
                    .addPreference("network.proxy.socks5_remote_dns", true)
                    .addPreference("network.proxy.failover_direct", false)
                    .addPreference("network.proxy.allow_bypass", false);
            return new FirefoxDriver(
                    new GeckoDriverService.Builder()
                            .usingDriverExecutable(onPath("geckodriver"))
                            .build(),
                    options);
        });
    }

    private static ChromeDriver chromium(Path downloads) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-dev-shm-usage")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync")
                .addArguments("--accept-lang=en-US", "--force-prefers-reduced-motion")
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory", downloads.toString(),
                                "credentials_enable_service", false,
                                "profile.password_manager_leak_detection", false));
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "SEVERE"));
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    /** Loads the address as a first visit. */
    public void visitAfresh(String url) {
        if (driver.getCurrentUrl().startsWith("http")) {
            script("localStorage.clear(); sessionStorage.clear()");
            driver.manage().deleteAllCookies();
            driver.get("about:blank");
        }
        driver.get(url);
    }

    void go(String path) {
        script("location.hash = arguments[0]", path);
    }

    public void reload() {
        driver.navigate().refresh();
    }

    /** Does something in a second tab, which shares the first one's cookies, and closes it. */
    void inAnotherTab(String url, Runnable steps) {
        String first = driver.getWindowHandle();
        driver.switchTo().newWindow(WindowType.TAB).get(url);
        steps.run();
        driver.close();
        driver.switchTo().window(first);
    }

    int tabs() {
        return driver.getWindowHandles().size();
    }

    /** Cuts or mends Chromium's network. */
    void setOffline(boolean offline) {
        ChromiumNetworkConditions conditions = new ChromiumNetworkConditions();
        conditions.setOffline(offline);
        ((ChromeDriver) driver).setNetworkConditions(conditions);
    }

    /** What the field holds. */
    String value(String field) {
        return top().findElement(By.name(field)).getDomProperty("value");
    }

    /** Fills a field that takes no plain typing, such as a date. */
    void fill(String field, String value) {
        eventually(() -> script(
                "arguments[0].value = arguments[1]; for (const type of ['input', 'change'])"
                        + " arguments[0].dispatchEvent(new Event(type, {bubbles: true}))",
                top().findElement(By.name(field)),
                value));
    }

    void resize(int width, int height) {
        driver.manage().window().setSize(new Dimension(width, height));
    }

    String url() {
        return driver.getCurrentUrl();
    }

    public Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    /** The first button, link or fold with this label; in the dialog, if one is open. */
    void click(String label) {
        eventually(() -> press(top().findElement(labelled(label))));
    }

    void clickOn(String css) {
        eventually(() -> press(driver.findElement(By.cssSelector(css))));
    }

    /** Clicks the dialog's button, and waits for the dialog to close. */
    void confirm(String label) {
        awaitText("dialog[open] footer", label);
        click(label);
        eventually(() -> assertThat(count("dialog[open]")).isZero());
    }

    boolean offers(String label) {
        return !top().findElements(labelled(label)).isEmpty();
    }

    /** Replaces what the field holds. */
    void type(String field, CharSequence... keys) {
        eventually(() -> {
            WebElement input = top().findElement(By.name(field));
            input.sendKeys(Keys.chord(Keys.CONTROL, "a"));
            input.sendKeys(keys);
        });
    }

    /** Types wherever the focus is. */
    void keys(CharSequence... keys) {
        driver.switchTo().activeElement().sendKeys(keys);
    }

    void choose(String field, String value) {
        eventually(() -> top().findElement(By.cssSelector("[name='" + field + "'] option[value='" + value + "']"))
                .click());
    }

    String text(String css) {
        return (String)
                script("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText).join('\\n')", css);
    }

    /** The text of each match, to compare with the API's reply. */
    List<String> texts(String css) {
        return ((List<?>) script("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", css))
                .stream().map(String::valueOf).toList();
    }

    /** Saves what is on show as a PNG file. */
    void screenshot(Path file) throws IOException {
        Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
    }

    /** The label of what has the focus, or else its class, or else its tag. */
    String focused() {
        return (String) script("const e = document.activeElement; return e.ariaLabel || e.className || e.localName");
    }

    /** Whether all of the first match can be seen without scrolling, and nothing lies over its middle. */
    boolean shows(String css) {
        return (Boolean) script("""
                const e = document.querySelector(arguments[0]), r = e?.getBoundingClientRect();
                return !!e && r.left >= 0 && r.top >= 0 && r.right <= innerWidth && r.bottom <= innerHeight
                  && e.contains(document.elementFromPoint(r.left + r.width / 2, r.top + r.height / 2))""", css);
    }

    int count(String css) {
        return driver.findElements(By.cssSelector(css)).size();
    }

    void awaitText(String css, String... parts) {
        eventually(() -> assertThat(text(css))
                .as(() -> css + " in: " + text("main, dialog").replaceAll("\\s+", " "))
                .contains(parts));
    }

    /** Chromium logs each 4xx answer as an error. This takes those that a test has provoked off the record. */
    void expectRefusal(int status) {
        String mark = "responded with a status of " + status;
        eventually(() -> assertThat(readErrors()).anyMatch(error -> error.contains(mark)));
        errors.removeIf(error -> error.contains(mark));
    }

    /** What was logged as an error since the last call, breaches of the Content-Security-Policy included. */
    List<String> takeErrors() {
        List<String> taken = List.copyOf(readErrors());
        errors.clear();
        return taken;
    }

    void eventually(ThrowingRunnable step) {
        Awaitility.await()
                .atMost(ApiClient.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .pollInSameThread()
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(step);
    }

    @Override
    public void close() {
        driver.quit();
    }

    private void press(WebElement element) {
        assertThat(element.isEnabled()).as("enabled").isTrue();
        script("arguments[0].scrollIntoView({block: 'center'})", element);
        element.click();
    }

    private WebElement top() {
        return (WebElement) script("return [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body");
    }

    private List<String> readErrors() {
        if (!(driver instanceof ChromeDriver)) {
            return errors;
        }
        driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .forEach(errors::add);
        return errors;
    }

    private static By labelled(String label) {
        return By.xpath(
                ".//*[self::button or self::a or parent::summary][normalize-space() = '%1$s' or @aria-label = '%1$s']"
                        .formatted(label));
    }

    private static File onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .map(Path::toFile)
                .findFirst()
                .orElseGet(() -> missing(names[0]));
    }

    private static File missing(String program) {
        String reason = "there is no " + program + " on PATH  (.ci/run installs it)";
        assertThat(System.getenv("CARILLON_TEST_REQUIRE_ALL"))
                .withFailMessage("The browser tests are required, but " + reason)
                .isNull();
        System.out.println("Skipping the console's browser tests: " + reason);
        return abort(reason);
    }
}
