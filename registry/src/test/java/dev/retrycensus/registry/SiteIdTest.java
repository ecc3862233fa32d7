package dev.retrycensus.registry;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteIdTest {
  @ParameterizedTest
  @CsvSource({
    "a/B.java#B.m:0123abcd,        a/B.java,     B.m,      0",
    "a/B.java#B.<init>:0123abcd~12, a/B.java,    B.<init>, 12",
    "c#/x:y~1/B.java#B.m:0123abcd, c#/x:y~1/B.java, B.m,   0",
    "app.yml#:0123abcd,            app.yml,      '',       0",
    "app.yml#a.b:c/d:0123abcd~1,   app.yml,      a.b:c/d,  1",
  })
  void readsBackWhatItPrints(String text, String path, String symbol, int twin) {
    SiteId id = new SiteId(path, symbol, "0123abcd", twin);
    assertThat(SiteId.parse(text)).contains(id);
    assertThat(id).hasToString(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "B.java",
        "#B.m:0123abcd",
        "B.java:0123abcd",
        "B.java#m:0123abc",
        "B.java#m:0123ABCD",
        "B.java#m:0123abcd~0",
        "B.java#m:0123abcd~",
        "B.java#m:0123abcd~99999999999"
      })
  void refusesOtherText(String text) {
    assertThat(SiteId.parse(text)).isEmpty();
  }
}
