package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.checker.gate.Invocation;
import org.junit.jupiter.api.Test;

class FrontEndTest {
  @Test
  void mavenGetsProperties() {
    assertThat(
            new Invocation(FrontEnd.MAVEN, "the core", null)
                .onTree("init", "--extend", "--family", "retry-loop"))
        .isEqualTo(
            "mvn retry-census:init -Dretry-census.extend -Dretry-census.family=retry-loop -Dretry-census.root='the core'");
  }

  @Test
  void gradleGetsOneArgumentThatSplitsBack() {
    String command = new Invocation(FrontEnd.GRADLE, null, null).onTree("sync", "--drop", "a b");
    assertThat(command).isEqualTo("gradle -q :retryCensusSync --args=\"--drop 'a b'\"");
    assertThat(Embedded.words("--reason '' 'it'\"'\"'s $1'  x"))
        .containsExactly("--reason", "", "it's $1", "x");
  }

  @Test
  void aBuildWithAWrapperIsToldToUseIt() {
    assertThat(Invocation.inText(FrontEnd.GRADLE_WRAPPER, "run `retry-census init`"))
        .isEqualTo("run `./gradlew -q :retryCensusInit`");
  }

  @Test
  void anOpenQuoteIsRefused() {
    assertThatThrownBy(() -> Embedded.words("--reason 'Old")).hasMessageContaining("not closed");
  }
}
