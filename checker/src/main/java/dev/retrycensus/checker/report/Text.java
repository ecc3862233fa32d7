package dev.retrycensus.checker.report;

import dev.retrycensus.checker.source.Coverage;
import dev.retrycensus.checker.source.LeftOut;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Internal: the wording that every plain-text output shares. */
public final class Text {
  private static final int LONGEST_CODE = 200;

  private Text() {}

  /**
   * One line that is safe to print. Whatever could steer a terminal, start a line or reorder one is
   * shown as the escape that both Java and JSON would read.
   */
  public static String printable(String text) {
    StringBuilder line = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        line.append("\\n");
      } else if (isControl(c)) {
        line.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        line.append(c);
      }
    }
    return line.toString();
  }

  private static boolean isControl(char c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }

  /** Code for a line of a report, cut where it is as long as a whole loop. */
  static String shortened(String code) {
    return code.codePointCount(0, code.length()) <= LONGEST_CODE
        ? code
        : code.substring(0, code.offsetByCodePoints(0, LONGEST_CODE - 3)) + "...";
  }

  /** For a noun whose plural takes an s. */
  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** What a run read and what it did not, in one line. */
  public static String coverage(Coverage coverage) {
    StringBuilder line = new StringBuilder("Read ");
    line.append(count(coverage.javaFiles(), "Java file"));
    line.append(" and ").append(count(coverage.configFiles(), "config file"));
    line.append("; ").append(coverage.excluded()).append(" excluded.");
    line.append(leftOut(coverage));
    List<String> unread = new ArrayList<>();
    coverage
        .unread()
        .forEach((extension, files) -> unread.add(count(files, "." + extension + " file")));
    if (coverage.links() > 0) {
      unread.add(count(coverage.links(), "symbolic link"));
    }
    if (!unread.isEmpty()) {
      line.append(" Not read: ").append(String.join(", ", unread)).append('.');
    }
    return line + (coverage.usedGit() ? "" : " Without git, no file counts as ignored.");
  }

  private static String leftOut(Coverage coverage) {
    List<String> parts = new ArrayList<>();
    int tests = coverage.filesLeftOutAs(LeftOut.Reason.TESTS);
    int output = coverage.filesLeftOutAs(LeftOut.Reason.BUILD_OUTPUT);
    if (tests > 0) {
      parts.add(count(tests, "test file"));
    }
    if (output > 0) {
      parts.add(count(output, "file") + " of build output");
    }
    if (coverage.otherWorkTrees() > 0) {
      parts.add(count(coverage.otherWorkTrees(), "other git work tree"));
    }
    return parts.isEmpty() ? "" : " Left out: " + String.join(", ", parts) + ".";
  }
}
