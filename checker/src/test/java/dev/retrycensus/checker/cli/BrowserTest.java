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
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A page, and the means to drive it. Built only in the profile {@code browser}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrowserTest {
  static final String MARKUP = "\"'><script>document.title=1</script><img src=x>";
  static final String ODD_PATH = "src/main/java/" + MARKUP + " 100%/Odd.java";
  static final String ODD_SOURCE =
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
          throw new IllegalStateException();
        }

        double scale(int n) {
          return Math.pow("</pre><script>document.title=2</script>".length(), n);
        }
      }
      """;

  static final String MAIL_SOURCE =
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
          throw new IllegalStateException();
        }
      }
      """;
  static final int HEIGHT = 740;
  static final int PHONE = 360;
  static final int DESKTOP = 1280;

  RemoteWebDriver browser;
  String page;
  String pageOfBoth;
  String formerId;
  String staleId;

  /** Runs a test on a phone and on a desktop. */
  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @ValueSource(ints = {PHONE, DESKTOP})
  @interface AtBothWidths {}

  @BeforeAll
  void writeThePage(@TempDir Path folder) {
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
    Project.example(folder.resolve("twin shop"));
    new Project(folder).succeeds("report", "shop", "twin shop", "--output", "both.html");
    pageOfBoth = folder.resolve("both.html").toUri().toString();
    page = folder.resolve("census.html").toUri().toString();
  }

  /** Names both of its programs, so that Selenium downloads neither. */
  abstract RemoteWebDriver start();

  abstract void resize(int width, int height);

  /** Script errors and, where the browser tells, whatever the page's security policy refused. */
  abstract List<?> complaints();

  @BeforeAll
  void startTheBrowser() {
    browser = start();
  }

  static File onThePath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(directory -> Stream.of(names).map(name -> new File(directory, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(names[0] + " is not on the PATH"));
  }

  @AfterAll
  void endTheBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void nothingWasFetchedOrRefused() {
    assertThat(complaints()).isEmpty();
    assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
  }

  void open(int width, String fragment) {
    resize(width, HEIGHT);
    browser.get("about:blank");
    browser.get(page + fragment);
  }

  String linkTo(String id) {
    return "#" + URLEncoder.encode(id, StandardCharsets.UTF_8).replace("+", "%20");
  }

  WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  /** The text of each match that is displayed, in one call to the browser. */
  List<String> texts(String selector) {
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

  List<String> shown() {
    return texts("#sites > .site .name strong");
  }

  List<String> column(String name) {
    return texts("#figures [data-column=" + name + "]");
  }

  double number(String script, Object... arguments) {
    return ((Number) Objects.requireNonNull(browser.executeScript("return " + script, arguments)))
        .doubleValue();
  }

  double top(String selector) {
    return number("document.querySelector(arguments[0]).getBoundingClientRect().top", selector);
  }

  void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }
}
