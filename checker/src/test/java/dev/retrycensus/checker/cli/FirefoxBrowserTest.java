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
class FirefoxBrowserTest extends ReportBrowserTest {
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private BrowsingContext tab;

  @Override
  RemoteWebDriver start() {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(onThePath("firefox-esr", "firefox").toPath())
            .addArguments("-headless")
            .addPreference("network.proxy.type", 0)
            .addPreference("network.dns.disabled", true)
            .enableBiDi();
    FirefoxDriver firefox =
        new FirefoxDriver(
            new GeckoDriverService.Builder().usingDriverExecutable(onThePath("geckodriver")).build(), options);
    // A window cannot be as narrow as a phone, but its viewport can.
    tab = new BrowsingContext(firefox, firefox.getWindowHandle());
    new LogInspector(firefox).onJavaScriptException(error -> errors.add(error.getText()));
    return firefox;
  }

  @Override
  void resize(int width, int height) {
    tab.setViewport(width, height);
  }

  @Override
  List<?> complaints() {
    List<String> seen = List.copyOf(errors);
    errors.clear();
    return seen;
  }
}
