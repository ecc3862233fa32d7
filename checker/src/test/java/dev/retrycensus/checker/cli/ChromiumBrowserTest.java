package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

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
