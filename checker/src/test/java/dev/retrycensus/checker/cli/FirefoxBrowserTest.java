package dev.retrycensus.checker.cli;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.bidi.module.LogInspector;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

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
            new GeckoDriverService.Builder()
                .usingDriverExecutable(onThePath("geckodriver"))
                .build(),
            options);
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
