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

import org.junit.jupiter.api.TestInstance;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.bidi.module.LogInspector;
import java.util.concurrent.CopyOnWriteArrayList;
/** Also has the tests that need Chromium's own protocol. */
class ChromiumBrowserTest extends ReportBrowserTest {
  private ChromeDriver chromium;

  @Override
  RemoteWebDriver start() {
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
    chromium =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(onThePath("chromedriver"))
                .build(),
            options);
    return chromium;
  }

  @Override
  void resize(int width, int height) {
    chromium.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width == PHONE));
  }

  @Override
  List<?> complaints() {
    return chromium.manage().logs().get(LogType.BROWSER).getAll();
  }

  @Test
  void withoutJavaScriptEveryRowAndCardIsThere() {
    chromium.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      open(DESKTOP, "");
      assertThat(texts("#figures tbody a")).hasSize(10).startsWith("Invoice.afterFailedCharge");
      assertThat(shown()).hasSize(10);
      assertThat(texts(".site .command code")).isNotEmpty();
      assertThat(texts("#filters, .copy, #more")).isEmpty();
    } finally {
      chromium.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }
  }

  @Test
  void theColoursFollowTheSystem() {
    open(DESKTOP, "");
    assertThat(backgroundWhenPreferring("dark")).isEqualTo("rgba(15, 18, 23, 1)");
    assertThat(backgroundWhenPreferring("light")).isEqualTo("rgba(245, 246, 248, 1)");
  }

  private String backgroundWhenPreferring(String scheme) {
    chromium.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    return find("body").getCssValue("background-color");
  }
}
