package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.retrycensus.registry.Carrier;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** What must hold in every browser. */
abstract class ReportBrowserTest extends BrowserTest {
  @AtBothWidths
  void thePageLeadsWithTheWorstThenTheFindingsAndTheFigures(int width) {
    open(width, "");

    assertThat(top("#worst")).isLessThan(400);
    assertThat(List.of(top("#worst"), top("#findings"), top("#figures"), top(".overview")))
        .isSorted();
    assertThat(texts("#worst h3")).hasSize(3).startsWith("Invoice.afterFailedCharge");
    assertThat(texts("#figures tbody a")).startsWith(texts("#worst h3").toArray(String[]::new));
    assertThat(texts("#figures thead th"))
        .containsExactly(
            "Retry",
            "Risk",
            "Attempts limit 10",
            "Longest wait",
            "Total wait",
            "Jitter",
            "Cautions not allowed: advice-throws");
    assertThat(find("#answer").getText())
        .startsWith("Needs attention: 2 entries fail, 2 entries have no site and 3 of 10 sites are")
        .contains("2 sites with no entry are over a limit", "2 sites have a caution");
    assertThat(find("#notes").getText()).contains("generated/**, which matches no file");
  }

  @Test
  void theKeyboardSortsAndWhatIsUnknownStaysLast() {
    open(PHONE, "");

    find("[data-sort=attempts] button").sendKeys(Keys.ENTER);
    assertThat(column("attempts")).startsWith("12 over", "9", "5").endsWith("unknown");

    press(Keys.SPACE);
    browser.navigate().refresh();
    assertThat(column("attempts"))
        .startsWith("3", "3", "5", "9")
        .endsWith("12 over", "unknown", "unknown", "unknown");
    assertThat(find("[aria-sort=ascending]").getText()).startsWith("Attempts");
  }

  @AtBothWidths
  void nothingIsCutOffWithEveryCardUnfolded(int width) {
    open(width, "");
    find("#fold").click();
    find("#bounds").click();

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

  @Test
  void aCountLandsAtTheHeadOfTheList() {
    open(PHONE, "");
    find("#fold").click();
    find(".legend [data-review=classified]").click();

    assertThat(top("#sites")).isBetween(0.0, 30.0);
    assertThat(browser.switchTo().activeElement()).isEqualTo(find("#sites"));
  }

  @Test
  void countsSearchAndFiltersCombineAndSurviveAReloadAndBack() {
    open(DESKTOP, "");
    find("[name=search]").sendKeys("MAIL");
    List<String> searched = shown();
    assertThat(searched).containsExactly("Mail.pause", "Mail.send");

    find("#more-filters summary").click();
    find("[name=family]").findElement(By.xpath("option[.='retry-loop']")).click();
    find(".legend [data-review=unclassified]").sendKeys(Keys.ENTER);
    browser.navigate().refresh();
    assertThat(browser.getCurrentUrl())
        .endsWith("#?search=MAIL&family=retry-loop&review=unclassified");
    assertThat(find("[name=search]").getDomProperty("value")).isEqualTo("MAIL");
    assertThat(shown()).containsExactly("Mail.send");
    assertThat(texts("#figures tbody a")).containsExactly("Mail.send");

    browser.navigate().back();
    browser.navigate().back();
    assertThat(shown()).isEqualTo(searched);
    browser.navigate().back();
    assertThat(find("#shown").getText()).isEqualTo("10 of 10");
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

    find("[name=search]").sendKeys(" nowhere");
    assertThat(texts("#none")).containsExactly("No site matches.");
    find("#clear").click();
    assertThat(shown()).hasSize(10);
  }

  @Test
  void noAndWithBelongToTheWordAfterThem() {
    open(DESKTOP, "#?search=no+wait");
    assertThat(shown()).contains("Odd.fetch").doesNotContain("Invoice.afterFailedCharge");

    browser.get(page + "#?search=no+jitter");
    assertThat(column("jitter")).isNotEmpty().containsOnly("no");
    browser.get(page + "#?search=with+jitter");
    assertThat(shown()).isEmpty();
    browser.get(page + "#?search=2+attempts");
    assertThat(shown()).as("12 attempts are not 2").isEmpty();
    browser.get(page + "#?search=%22by+the+cap%22+(");
    assertThat(shown()).containsExactly("PriceFeed.onDisconnected");
  }

  @Test
  void afterAReloadACountStillTakesThePlaceOfTheLast() {
    open(DESKTOP, "");
    find(".legend [data-lifetime=persisted]").click();
    browser.navigate().refresh();

    find(".legend [data-review=unclassified]").click();

    assertThat(shown()).hasSize(3);
  }

  @AtBothWidths
  void theFocusStaysInTheWindowWhenTheFiltersAreCleared(int width) {
    open(width, "#?flag=caution");
    WebElement clear = find("#figures .clear");
    browser.executeScript("arguments[0].scrollIntoView({block: 'start'})", clear);

    clear.sendKeys(Keys.ENTER);

    assertThat(shown()).hasSize(10);
    assertThat(top(":focus")).isBetween(0.0, (double) HEIGHT);
  }

  @Test
  void theBadgeLeadsToEveryFindingAndEachOfThoseToItsCard() {
    open(PHONE, "#?search=stocklock");
    String badge = find("#verdict").getText();

    find("#verdict").click();

    assertThat(top("#findings")).isBetween(0.0, 30.0);
    assertThat(badge).isEqualTo("check fails: " + texts(".finding").size() + " findings");
    find("#findings [data-type=behaviour-changed] a").click();
    assertThat(texts(".linked[open] .callout.failing strong")).contains("behaviour-changed");
  }

  @Test
  void onAPhoneEachFigureHasItsOwnLabelAndChangedCodeTheWholeWidth() {
    open(PHONE, linkTo(formerId));

    assertThat(
            browser.executeScript(
                "return getComputedStyle(document.querySelector('[data-column=total]'), '::before').content"))
        .isIn("\"Total wait\"", "attr(data-title)");
    assertThat(find(".linked .code td").getSize().width).isGreaterThan(PHONE * 3 / 4);
  }

  @Test
  void aServiceNarrowsThePageToItsOwnRetries() {
    open(PHONE, "");
    browser.get(pageOfBoth);

    find("#services [data-service='twin shop']").click();

    assertThat(find("#shown").getText()).isEqualTo("10 of 20");
    assertThat(texts("#figures tbody .place"))
        .isNotEmpty()
        .allMatch(place -> place.startsWith("twin shop/"));
    assertThat(number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(PHONE);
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

  @Test
  void aRowLeadsToItsCardWhoseCommandTheKeyboardCopies() {
    open(DESKTOP, "#?family=retry-loop");
    find("#figures").findElement(By.linkText("Mail.send")).sendKeys(Keys.ENTER);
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

  @Test
  void theOldLinkOfAChangedSiteOpensOneCardWithBeforeAndAfter() {
    open(DESKTOP, linkTo(formerId));

    assertThat(texts(".linked .differs")).containsExactly("Code pauseMs *= 2 pauseMs *= 3");
    assertThat(texts(".linked .command code")).anyMatch(command -> command.endsWith(" --keep"));
    assertThat(texts(".stray")).hasSize(2).allMatch(stray -> stray.contains("Storefront."));
    assertThat(texts("#gone")).isEmpty();
  }

  @Test
  void chartsAndAdviceSayOnlyWhatIsKnown() {
    open(DESKTOP, "");
    find("#fold").click();

    assertThat(find("[id*='Invoice.after'] .chart svg").getDomAttribute("aria-label"))
        .endsWith("8 h at 4; ");
    assertThat(texts("[id*=PriceFeed] .key li")).containsExactly("delay", "held by the cap");
    assertThat(find("[id*='Mail.send'] .chart").getText())
        .contains("unless an unknown limit applies", "ends here, after 12 attempts")
        .doesNotContain("its cap");
    assertThat(texts("[id*='Mail.pause'] .probes tr"))
        .contains("Retry-After This code The model", "a date 2 min ahead throws waits 2 min");
    assertThat(texts("[id*='Mail.pause'] .callout.caution strong"))
        .containsExactly("advice-uncapped", "advice-throws");
    assertThat(texts("[id*='Odd.fetch'] dl").get(0))
        .containsSubsequence("Replay", "read-only", "client.get()");
  }

  @Test
  void aLinkToASiteThatIsGoneSaysSo() {
    open(PHONE, linkTo(staleId));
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
    String link =
        Objects.requireNonNull(find("[id*='Odd.fetch'] dd.place a").getDomAttribute("href"));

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
    // The summary of the further filters takes one more.
    press(Keys.TAB.toString().repeat(controls + 1));
    assertThat(texts(".site pre")).isEmpty();
    press(Keys.ENTER);
    assertThat(find(".site:not([hidden]) pre").getText()).contains("waitMs <<= 1");
  }
}
