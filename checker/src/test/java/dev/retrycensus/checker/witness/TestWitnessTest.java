package dev.retrycensus.checker.witness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Witness;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestWitnessTest {
  @TempDir Path root;

  private String verdict(String source, String symbol) {
    return new Tree(root)
        .with("src/test/java/T.java", source.replace("...", "check();"))
        .verdict(Witness.test("src/test/java/T.java#" + symbol));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class T { @Test void t() {...} }                                  | T.t
          class T { @org.junit.Test(timeout = 5) public void t() {...} }    | T.t
          class T { void t() {} @ParameterizedTest void t(int n) {...} }    | T.t
          class T { @Property boolean t(@ForAll int n) {...} }              | T.t
          class T { @ClusterTest void t() {...} }                           | T.t
          class T { @Test(enabled = true) void t() {...} }                  | T.t
          class T { @Nested class N { @Test void t() {...} } }              | T.N.t
          class T { /* @Disabled */ @Test void t() {...} }                  | T.t
          class T { @Disabled @Test void u() {} @Test void t() {...} }      | T.t
          class T { @Test void t() { assumeTrue(online()); ... } }          | T.t
          @Test class T { public void t() {...} }                           | T.t
          class T extends TestCase { public void testIt() {...} }           | T.testIt
          """)
  void aTestThatRunsHolds(String source, String symbol) {
    assertThat(verdict(source, symbol)).isEqualTo("holds");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class T { @Test void tt() {...} }                            | T.ttt | no such member; nearest: T.tt
          class T { /* @Test */ void t() {...} }                       | T.t   | not a test method
          class T { @BeforeTest public void t() {...} }                | T.t   | not a test method
          class T { @VisibleForTest void t() {...} }                   | T.t   | not a test method
          @Test class T { @BeforeMethod public void t() {...} }        | T.t   | not a test method
          @Test class T { public void t() {...} }                      | T     | not a test method
          class T extends Base { public void testIt() {...} }          | T.testIt | not a test method
          import org.junit.Test; class T extends MyTestCase { public void testIt() {...} } | T.testIt | not a test method
          class T { @Disabled("slow") @Test void t() {...} }           | T.t   | disabled by @Disabled("slow")
          class T { @org.junit.Ignore @Test void t() {...} }           | T.t   | disabled by @org.junit.Ignore
          class T { @Test(enabled = false) void t() {...} }            | T.t   | disabled by @Test(enabled = false)
          class T { @Test(enabled = ON) void t() {...} }               | T.t   | disabled by @Test(enabled = ON)
          class T { @Test(invocationCount = 0) void t() {...} }        | T.t   | disabled by @Test(invocationCount = 0)
          @Test(enabled = false) class T { public void t() {...} }     | T.t   | disabled by @Test(enabled = false) on T
          @Disabled class T { @Nested class N { @Test void t() {...} } } | T.N.t | disabled by @Disabled on T
          class T { @Test void t() {...} @Disabled @Test void t(X x) {...} } | T.t | disabled by @Disabled
          class T { @Test void t() { Assume.assumeTrue(false); ... } } | T.t   | disabled by its first statement
          class T { @Test private void t() {...} }                     | T.t   | private or static
          class T { @Test int t() {...} }                              | T.t   | returns a value
          class T { @Test void t() { /* ... */ } }                     | T.t   | nothing in its body
          class T { class N { @Test void t() {...} } }                 | T.N.t | class N lacks @Nested
          class T { @EnabledOnOs(MAC) @Test void t() {...} }           | T.t   | holds, but whether the test runs depends on @EnabledOnOs(MAC)
          """)
  void anyOtherSaysWhy(String source, String symbol, String reason) {
    assertThat(verdict(source, symbol)).contains(reason);
  }
}
