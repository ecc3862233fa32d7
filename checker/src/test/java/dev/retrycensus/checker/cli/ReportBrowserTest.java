package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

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
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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

  private static final String MAIL_SOURCE =
      """
      class Mail {
        void pause(java.net.http.HttpResponse<String> response) throws Exception {
          long seconds = Long.parseLong(response.headers().firstValue("Retry-After").orElse("1"));
          Thread.sleep(seconds * 1000);
        }

        void send(Client client, Settings settings) throws Exception {
          for (int attempt = 0; attempt < 12; attempt++) {
            if (client.send()) return;
            Thread.sleep(Math.min(Math.min(100L << attempt, 5000), settings.maxDelay()));
          }
        }
      }
      """;
  private static final int PHONE = 360;
  private static final int DESKTOP = 1280;

  @TempDir private static Path folder;
  private static ChromeDriver browser;
  private static String page;
  private static String formerId;
  private static String staleId;

  /** Runs a test on a phone and on a desktop. */
  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  @interface AtBothWidths {}

  @BeforeAll
  static void writeThePage() {
    Project project = Project.example(folder.resolve("shop")).write(ODD_PATH, ODD_SOURCE);
    project
        .registry()
        .update(
            old -> old.edit().scope(old.scope().withFamilies(EnumSet.allOf(Family.class))).build());
    project.delete(Project.SHOP + "Labels.java");
    project.succeeds(
        "sync",
        "--drop",
        project.entry("Labels.print").key(),
        "--drop",
        project.entry("Labels.fetch").key());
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
    project.succeeds("upgrade");
    formerId = project.entry("PriceFeed").key();
    staleId = project.entry("Storefront.ease").key();
    project
        .write(Project.SHOP + "Mail.java", MAIL_SOURCE)
        .replace(Project.SHOP + "PriceFeed.java", "pauseMs *= 2", "pauseMs *= 3")
        .delete(Project.SHOP + "Storefront.java")
        .replace(
            Project.REGISTRY,
            "\"scope\": {",
            """
            "limits": {"attempts": 10, "cautions": ["advice-throws"]},
            "scope": {"exclude": [{"glob": "generated/**", "reason": "Not ours."}],
            """);
    project.succeeds("report", "--output", "../census.html");
    page = folder.resolve("census.html").toUri().toString();
  }

  @BeforeAll
  static void startTheBrowser() {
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

  /** The console would show a script error, or whatever the page's security policy refused. */
  @AfterEach
  void nothingWasFetchedOrRefused() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
  }

  private static void open(int width, String fragment) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 740, "deviceScaleFactor", 1, "mobile", width == PHONE));
    browser.get("about:blank");
    browser.get(page + fragment);
  }

  private static String linkTo(String id) {
    return "#" + URLEncoder.encode(id, StandardCharsets.UTF_8).replace("+", "%20");
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  /** The text of each match that is displayed, in one call to the browser. */
  private static List<String> texts(String selector) {
    Object found =
        browser.executeScript(
            """
            return [...document.querySelectorAll(arguments[0])]
              .filter(one => one.checkVisibility())
              .map(one => one.innerText.replace(/\\s+/g, ' ').trim())
            """,
            selector);
    return ((List<?>) Objects.requireNonNull(found)).stream().map(String::valueOf).toList();
  }

  private static List<String> shown() {
    return texts(".site .name strong");
  }

  private static List<String> column(String name) {
    return texts("#figures [data-column=" + name + "]");
  }

  private static double number(String script, Object... arguments) {
    return ((Number) Objects.requireNonNull(browser.executeScript("return " + script, arguments)))
        .doubleValue();
  }

  private static double top(String selector) {
    return number("document.querySelector(arguments[0]).getBoundingClientRect().top", selector);
  }

  private static void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  @AtBothWidths
  void thePageLeadsWithTheFiguresAndTheLimits(int width) {
    open(width, "");

    assertThat(top("#figures")).isLessThan(top(".overview")).isLessThan(400);
    assertThat(texts("#figures thead th"))
        .containsExactly(
            "Site",
            "Longest wait",
            "Attempts limit 10",
            "Total wait",
            "Jitter",
            "Cautions not allowed: advice-throws");
    assertThat(column("longest")).startsWith("8 h", "30 s", "3.2 s");
    assertThat(find("#answer").getText())
        .startsWith("Needs attention: 1 entry fails, 2 entries have no site and 3 of 11 sites are")
        .contains("2 sites are over a limit", "2 sites have a caution");
    assertThat(find("#notes").getText()).contains("generated/**, which matches no file");
  }

  @AtBothWidths
  void theKeyboardSortsAndWhatIsUnknownStaysLast(int width) {
    open(width, "");
    find("#more").sendKeys(Keys.ENTER);

    find("[data-sort=attempts] button").sendKeys(Keys.ENTER);
    assertThat(column("attempts")).startsWith("12 over", "9", "5").endsWith("unknown");

    press(Keys.SPACE);
    browser.navigate().refresh();
    assertThat(column("attempts"))
        .startsWith("3", "3", "5")
        .endsWith("12 over", "unknown", "unknown", "unknown");
    assertThat(find("[aria-sort=ascending]").getText()).startsWith("Attempts");
  }

  @AtBothWidths
  void nothingIsCutOffWithEveryCardUnfolded(int width) {
    open(width, "");
    find("#fold").click();

    assertThat(number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(width);
    assertThat(texts(".bounds thead th")).hasSize(Carrier.values().length);
    assertThat(
            browser.executeScript(
                """
                return [...document.querySelectorAll('.panel, .site, th, td')]
                  .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.innerText)
                """))
        .isEqualTo(List.of());
  }

  @AtBothWidths
  void aCountLandsAtTheHeadOfTheList(int width) {
    open(width, "");
    find("#fold").click();
    find(".legend [data-standing=bounded]").click();

    assertThat(top("#sites")).isBetween(0.0, 30.0);
    assertThat(browser.switchTo().activeElement()).isEqualTo(find("#sites"));
  }

  @AtBothWidths
  void countsSearchAndFiltersCombineAndSurviveAReloadAndBack(int width) {
    open(width, "");
    find("[name=search]").sendKeys("MAIL");
    List<String> searched = shown();
    assertThat(searched).containsExactly("Mail.pause", "Mail.send");

    find("[name=family]").findElement(By.xpath("option[.='retry-loop']")).click();
    find(".legend [data-standing=unclassified]").sendKeys(Keys.ENTER);
    browser.navigate().refresh();
    assertThat(browser.getCurrentUrl())
        .endsWith("#?search=MAIL&family=retry-loop&standing=unclassified");
    assertThat(find("[name=search]").getDomProperty("value")).isEqualTo("MAIL");
    assertThat(shown()).containsExactly("Mail.send");
    assertThat(texts("#figures tbody a")).containsExactly("Mail.send");

    browser.navigate().back();
    browser.navigate().back();
    assertThat(shown()).isEqualTo(searched);
    browser.navigate().back();
    assertThat(find("#shown").getText()).isEqualTo("11 of 11");
  }

  @AtBothWidths
  void theSearchBoxStaysInPlaceAsTheTableShrinks(int width) {
    open(width, "");
    press(Keys.TAB, Keys.ENTER, Keys.TAB);
    double before = top("#filters");

    press("stocklock");

    assertThat(shown()).containsExactly("StockLock.acquire");
    assertThat(top("#filters")).isCloseTo(before, within(2.0));
  }

  @Test
  void theSearchCoversAllThatACardShows() {
    open(DESKTOP, "");
    Map.of(
            "2.555", "StockLock.acquire",
            "advice-uncapped", "Mail.pause",
            "soon negative", "Mail.pause",
            "held cap", "PriceFeed.onDisconnected",
            "--keep", "PriceFeed.onDisconnected",
            "max_failures", "Invoice.afterFailedCharge")
        .forEach(
            (words, site) -> {
              browser.get(page + "#?search=" + words.replace(' ', '+'));
              assertThat(shown()).as(words).containsExactly(site);
            });

    find("[name=lifetime]").sendKeys("c");
    assertThat(texts("#none")).containsExactly("No site matches.");
    find("#clear").click();
    assertThat(shown()).hasSize(11);
  }

  @Test
  void eachCountLeadsToAsManySites() {
    open(DESKTOP, "");
    Object pairs =
        browser.executeScript(
            """
            return [...document.querySelectorAll('.chips button, .overview button:enabled')].map(count => {
              count.click();
              return [count.textContent.match(/\\d+/)[0], `${document.querySelectorAll('.site:not([hidden])').length}`];
            })
            """);

    assertThat((List<?>) pairs)
        .hasSizeGreaterThan(10)
        .allSatisfy(pair -> assertThat(Set.copyOf((List<?>) pair)).as("%s", pair).hasSize(1));
  }

  @AtBothWidths
  void aRowLeadsToItsCardWhoseCommandTheKeyboardCopies(int width) {
    open(width, "#?family=retry-loop");
    browser.findElement(By.linkText("Mail.send")).sendKeys(Keys.ENTER);
    assertThat(top(".linked")).isBetween(0.0, 30.0);
    assertThat(browser.getCurrentUrl()).contains("family=retry-loop&site=");
    assertThat(find(".linked dl").getText())
        .containsSubsequence("Candidate", "1. max-", "attempt < 12");

    String command = find(".linked .step:last-child code").getText();
    find(".linked .step:last-child .copy").sendKeys(Keys.ENTER);
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(10));
    browser.findElement(By.xpath("//button[.='Copied']"));
    browser.manage().timeouts().implicitlyWait(Duration.ZERO);
    find("[name=search]").sendKeys(Keys.chord(Keys.SHIFT, Keys.INSERT));

    assertThat(find("[name=search]").getDomProperty("value"))
        .isEqualTo(command)
        .startsWith("retry-census classify src/main/java/shop/Mail.java#Mail.send:");
  }

  @AtBothWidths
  void theOldLinkOfAChangedSiteOpensOneCardWithBeforeAndAfter(int width) {
    open(width, linkTo(formerId));

    assertThat(texts(".linked .differs")).containsExactly("Code pauseMs *= 2 pauseMs *= 3");
    assertThat(texts(".linked .command code")).anyMatch(command -> command.endsWith(" --keep"));
    assertThat(find("#strays").getText()).contains("Storefront.ease").doesNotContain("PriceFeed");
    assertThat(texts("#gone")).isEmpty();
  }

  @AtBothWidths
  void chartsAndAdviceSayOnlyWhatIsKnown(int width) {
    open(width, "");
    find("#fold").click();

    assertThat(find("[id*='Invoice.after'] svg").getDomAttribute("aria-label"))
        .endsWith("8 h at 4; ");
    assertThat(texts("[id*=PriceFeed] .key li")).containsExactly("delay", "held by the cap");
    assertThat(find("[id*='Mail.send'] figure").getText())
        .contains("unless an unknown limit applies", "ends here, after 12 attempts")
        .doesNotContain("its cap");
    assertThat(texts("[id*='Mail.pause'] .probes tr"))
        .contains("Retry-After This code The model", "a date 2 min ahead throws waits 2 min");
    assertThat(texts("[id*='Mail.pause'] .callout.caution strong"))
        .containsExactly("advice-uncapped", "advice-throws");
    assertThat(texts("[id*='Odd.fetch'] dl").get(0))
        .containsSubsequence("Replay", "read-only", "client.get()");
  }

  @AtBothWidths
  void aLinkToASiteThatIsGoneSaysSo(int width) {
    open(width, linkTo(staleId));
    assertThat(find("#gone").getText())
        .contains(staleId, "is not in this report", "Its entry is listed");
    assertThat(top("#gone")).isBetween(0.0, 30.0);

    browser.get(page + linkTo(Project.SHOP + "StockLock.java#StockLock.acquire:00000000"));
    find("#gone a").sendKeys(Keys.ENTER);
    assertThat(texts(".linked[open] .name strong")).containsExactly("StockLock.acquire");
    assertThat(texts("#gone")).isEmpty();
  }

  @Test
  void aLinkToASiteUnfoldsItEvenIfFiltersWouldHideIt() {
    open(DESKTOP, "");
    String link = Objects.requireNonNull(find("[id*='Odd.fetch'] dd a").getDomAttribute("href"));

    open(DESKTOP, link);
    assertThat(find(".site:target[open] strong").getText()).isEqualTo("Odd.fetch");

    browser.get(page + "#?family=retry-loop&site=" + link.substring(1));
    assertThat(texts(".linked[open] .name strong")).containsExactly("Odd.fetch");
  }

  @Test
  void markupInTheTreeOrInTheUrlStaysText() {
    open(DESKTOP, "");
    find("#fold").click();
    assertThat(texts("#sites").get(0))
        .contains(ODD_PATH, "note " + MARKUP, "\"</pre><script>document.title=2</script>\"");

    String markup = linkTo(MARKUP).substring(1);
    browser.get(page + "#?sort=%1$s&search=%1$s&standing=%1$s&site=%1$s".formatted(markup));
    assertThat(find("#gone").getText()).contains(MARKUP);
    assertThat(find("[name=standing]").getDomProperty("value")).isEqualTo(MARKUP);
    assertThat(browser.getTitle()).isEqualTo("shop: retry census");
    assertThat(browser.findElements(By.cssSelector("script, img"))).hasSize(1);

    browser.get(page + "#100%");
    assertThat(find("#gone").getText()).contains("100%");
  }

  @Test
  void theKeyboardReachesTheSearchAndUnfoldsASite() {
    open(DESKTOP, "#?family=growth");
    press(Keys.TAB, Keys.ENTER, Keys.TAB, "StockLock");
    assertThat(browser.getCurrentUrl()).endsWith("#?family=growth&search=StockLock");

    int controls = browser.findElements(By.cssSelector("#filters :is(input,select,button)")).size();
    press(Keys.TAB.toString().repeat(controls));
    assertThat(texts(".site pre")).isEmpty();
    press(Keys.ENTER);
    assertThat(find(".site:not([hidden]) pre").getText()).contains("waitMs <<= 1");
  }

  @Test
  void withoutJavaScriptEveryRowAndCardIsThere() {
    browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      open(DESKTOP, "");
      assertThat(texts("#figures tbody a")).hasSize(11).startsWith("Invoice.afterFailedCharge");
      assertThat(shown()).hasSize(11);
      assertThat(texts(".site .command code")).isNotEmpty();
      assertThat(texts("#filters, .copy, #more")).isEmpty();
    } finally {
      browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }
  }

  @Test
  void theColoursFollowTheSystem() {
    open(DESKTOP, "");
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
