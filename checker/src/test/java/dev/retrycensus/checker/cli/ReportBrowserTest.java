package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.Witness;
import java.io.File;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Built only in the profile {@code browser}. */
class ReportBrowserTest {
  private static final String MARKUP = "\"'><script>document.title=1</script><img src=x>";
  private static final String ODD_PATH = "src/main/java/" + MARKUP + " 100%/Odd.java";
  private static final String ODD_SOURCE =
      """
      class Odd {
        void fetch(Client client) throws Exception {
          for (int attempt = 0; attempt < 3; attempt++) {
            try {
              client.get();
              return;
            } catch (java.io.IOException e) {
              client.log("retrying");
            }
          }
        }

        double scale(int n) {
          return Math.pow("</pre><script>document.title=2</script>".length(), n);
        }
      }
      """;

  @TempDir private static Path folder;
  private static ChromeDriver browser;

  @BeforeAll
  static void writeThePageAndStartTheBrowser() {
    Project project = Project.example(folder.resolve("shop")).write(ODD_PATH, ODD_SOURCE);
    project
        .registry()
        .update(
            old -> old.edit().scope(old.scope().withFamilies(EnumSet.allOf(Family.class))).build());
    String loop =
        project.json("scan", "--family", "retry-loop").findValuesAsText("id").stream()
            .filter(id -> id.contains("Odd.fetch"))
            .findFirst()
            .orElseThrow();
    String ref = ODD_PATH + "#Odd.fetch";
    Entry entry =
        Entry.of(Kind.RETRY_LOOP)
            .lifetime(Lifetime.IN_CYCLE)
            .bounds(List.of(Bound.of(Carrier.MAX_ATTEMPTS, Witness.code(ref, "attempt < 3"))))
            .replay(new Replay(Replay.Basis.READ_ONLY, List.of(Witness.code(ref, "client.get()"))))
            .note("note " + MARKUP)
            .build();
    project.registry().update(old -> old.edit().put(SiteId.parse(loop).get(), entry).build());
    assertThat(project.run("report", "--output", "../census.html").exit()).isZero();

    ChromeOptions options = new ChromeOptions().setBinary(onThePath("chromium"));
    options.addArguments(
        "--headless",
        "--window-size=1280,900",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    // Both programs are named, so that Selenium downloads neither.
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(onThePath("chromedriver"))
                .build(),
            options);
  }

  private static File onThePath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
  }

  @AfterAll
  static void endTheBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void open() {
    browser.get(folder.resolve("census.html").toUri().toString());
  }

  /** The console would show a script error, or whatever the page's security policy refused. */
  @AfterEach
  void nothingWasFetchedOrRefused() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static List<String> shown() {
    return browser.findElements(By.cssSelector(".site .name strong")).stream()
        .filter(WebElement::isDisplayed)
        .map(WebElement::getText)
        .toList();
  }

  private static void press(CharSequence keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  @Test
  void searchAndFiltersNarrowTheListTogether() {
    int all = shown().size();

    find("[name=search]").sendKeys("max_pause PRICEFEED");
    assertThat(shown()).containsExactly("PriceFeed.onDisconnected");
    assertThat(find("#shown").getText()).isEqualTo("1 of " + all);

    find("[name=lifetime]").sendKeys("persisted");
    assertThat(shown()).isEmpty();
    assertThat(find("#none").isDisplayed()).isTrue();

    find("#clear").click();
    assertThat(shown()).hasSize(all);
  }

  @Test
  void eachCountLeadsToAsManySites() {
    List<WebElement> counts = browser.findElements(By.cssSelector(".overview button:enabled"));
    assertThat(counts).hasSizeGreaterThan(8);
    for (WebElement count : counts) {
      count.click();
      assertThat(browser.findElements(By.cssSelector(".site:not([hidden])")))
          .as(count.getText())
          .hasSize(Integer.parseInt(count.getText().replaceAll("\\D", "")));
    }
  }

  @Test
  void aLoopShowsItsReplayBasis() {
    find("#bases [data-replay=read-only]").click();
    find("#fold").click();

    assertThat(shown()).containsExactly("Odd.fetch");
    assertThat(find(".site:not([hidden]) dl").getText())
        .containsSubsequence("Replay", "read-only", "client.get()");
  }

  @Test
  void markupInAPathAnExpressionOrANoteStaysText() {
    find("#fold").click();

    assertThat(browser.getTitle()).isEqualTo("shop: retry census");
    assertThat(browser.findElements(By.cssSelector("script, img"))).hasSize(1);
    assertThat(find("#sites").getText())
        .contains(ODD_PATH, "note " + MARKUP, "\"</pre><script>document.title=2</script>\"");
  }

  @Test
  void aLinkToASiteUnfoldsIt() {
    String link = find("[data-replay=read-only].site a").getDomProperty("href");
    browser.get("about:blank");
    browser.get(link);

    assertThat(find(".site:target[open] strong").getText()).isEqualTo("Odd.fetch");
  }

  @Test
  void theKeyboardReachesTheSearchAndUnfoldsASite() {
    press(Keys.TAB);
    press(Keys.ENTER);
    press(Keys.TAB);
    press("StockLock");
    assertThat(shown()).containsExactly("StockLock.acquire");

    int controls = browser.findElements(By.cssSelector("#filters :is(input,select,button)")).size();
    press(Keys.TAB.toString().repeat(controls));
    assertThat(find(".site:not([hidden]) pre").isDisplayed()).isFalse();
    press(Keys.ENTER);
    assertThat(find(".site:not([hidden]) pre").getText()).contains("waitMs <<= 1");
  }

  @Test
  void theColoursFollowTheSystem() {
    assertThat(backgroundWhenPreferring("dark")).isEqualTo("rgba(15, 18, 23, 1)");
    assertThat(backgroundWhenPreferring("light")).isEqualTo("rgba(245, 246, 248, 1)");
  }

  private static String backgroundWhenPreferring(String scheme) {
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    return find("body").getCssValue("background-color");
  }
}
