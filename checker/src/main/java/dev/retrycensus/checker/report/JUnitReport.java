package dev.retrycensus.checker.report;

import dev.retrycensus.checker.gate.Summary;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * JUnit XML: a failed test for each finding. A clean check is one passed test, since CI systems
 * take a report with none for a fault.
 *
 * <p>Written by hand, because the JDK's XMLStreamWriter loses line breaks in attributes and lets
 * through characters that no parser accepts.
 */
final class JUnitReport {
  private JUnitReport() {}

  static void write(List<Annotation> annotations, Summary summary, Writer out) throws IOException {
    String suite =
        attribute("name", "retry-census")
            + attribute("tests", Math.max(1, annotations.size()))
            + attribute("failures", annotations.size())
            + attribute("errors", 0);
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.write("<testsuites" + suite + ">\n  <testsuite" + suite + ">\n");
    if (annotations.isEmpty()) {
      out.write("    <testcase classname=\"retry-census\" name=\"check\"/>\n");
    }
    // GitLab keeps only one test of a name.
    Map<String, Integer> taken = new HashMap<>();
    for (Annotation annotation : annotations) {
      String id = annotation.finding().id();
      int number = taken.merge(annotation.rule() + ' ' + id, 1, Integer::sum);
      out.write(failedTest(annotation, number == 1 ? id : id + " (" + number + ")"));
    }
    String totals = Text.coverage(summary.coverage()) + "\n" + TextReport.sites(summary);
    out.write("    <system-out>" + text(totals) + "</system-out>\n");
    out.write("  </testsuite>\n</testsuites>\n");
  }

  private static String failedTest(Annotation annotation, String name) {
    Annotation.Place place = annotation.place();
    return "    <testcase"
        + attribute("classname", "retry-census." + annotation.rule())
        + attribute("name", name)
        + attribute("file", place.path())
        + attribute("line", place.line())
        + ">\n      <failure"
        + attribute("type", annotation.rule())
        + attribute("message", annotation.headline())
        + ">"
        + text(place.path() + ":" + place.line() + ": " + annotation.details())
        + "</failure>\n    </testcase>\n";
  }

  private static String attribute(String name, Object value) {
    return " " + name + "=\"" + text(value.toString()).replace("\n", "&#10;") + "\"";
  }

  private static String text(String text) {
    StringBuilder xml = new StringBuilder();
    text.codePoints().forEach(character -> xml.append(escaped(character)));
    return xml.toString();
  }

  private static String escaped(int character) {
    return switch (character) {
      case '&' -> "&amp;";
      case '<' -> "&lt;";
      case '>' -> "&gt;";
      case '"' -> "&quot;";
      case '\t', '\r' -> "&#" + character + ";";
      case '\n' -> "\n";
      default -> {
        if (!existsInXml(character)) {
          yield "\\u" + HexFormat.of().toHexDigits((char) character);
        }
        // All ASCII, so that the file is right in any encoding and safe on any terminal.
        yield character < 0x80 ? Character.toString(character) : "&#" + character + ";";
      }
    };
  }

  private static boolean existsInXml(int character) {
    return !Character.isISOControl(character)
        && Character.getType(character) != Character.SURROGATE
        && character != 0xFFFE
        && character != 0xFFFF;
  }
}
