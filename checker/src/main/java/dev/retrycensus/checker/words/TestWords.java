package dev.retrycensus.checker.words;

import java.util.Set;

/** The names by which JUnit, TestNG and jqwik run a test, or skip it. */
public final class TestWords {
  private static final Set<String> TEST_MARKS =
      Words.set("TestFactory TestTemplate Theory Property Example");

  private TestWords() {}

  /** Any name that ends in Test counts too: teams compose their own, such as ClusterTest. */
  public static boolean marksTest(String annotation) {
    return TEST_MARKS.contains(annotation)
        || (annotation.endsWith("Test")
            && !marksFixture(annotation)
            && !annotation.matches(".*(For|Only|In)Test"));
  }

  public static boolean marksFixture(String annotation) {
    return annotation.matches("(Before|After).*|DataProvider|Factory");
  }

  /** An annotation without which the tests of an inner class are not run. */
  public static boolean marksInnerClass(String annotation) {
    return annotation.equals("Nested") || annotation.equals("Group");
  }

  public static boolean disables(String annotation) {
    return annotation.equals("Disabled") || annotation.equals("Ignore");
  }

  /** {@code EnabledOnOs}, {@code DisabledIf}. */
  public static boolean mayDisable(String annotation) {
    return annotation.matches("(Enabled|Disabled).+");
  }

  public static boolean skipsWhenThrown(String exception) {
    return exception.endsWith("SkipException") || exception.endsWith("TestAbortedException");
  }

  public static boolean alwaysSkips(String method) {
    return method.equals("abort");
  }

  /** Whether the method is an assumption that fails on this value. */
  public static boolean skipsOn(String method, boolean value) {
    return method.equals(value ? "assumeFalse" : "assumeTrue");
  }
}
