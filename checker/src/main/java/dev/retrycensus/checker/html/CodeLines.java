package dev.retrycensus.checker.html;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.registry.Family;
import java.util.List;
import java.util.stream.IntStream;

/** The lines around a site. */
final class CodeLines {
  private static final int LINES_AROUND = 4;
  private static final int MOST_LINES = 24;
  private static final int LONGEST_LINE = 300;

  record Line(int number, String text, boolean marked) {}

  private CodeLines() {}

  static List<Line> around(Site site, SourceText source) {
    Site.Extent extent = site.extent();
    int first = Math.max(1, Math.max(extent.line(), site.line() - MOST_LINES / 2) - LINES_AROUND);
    int last =
        Math.min(
            source.lineCount(), Math.min(extent.endLine() + LINES_AROUND, first + MOST_LINES - 1));
    while (first < last && source.line(first).isBlank()) {
      first++;
    }
    while (last > first && source.line(last).isBlank()) {
      last--;
    }
    // A whole loop, marked, would be a slab of colour that points at nothing.
    int lastMarked = site.family() == Family.RETRY_LOOP ? site.line() : extent.endLine();
    int indent =
        IntStream.rangeClosed(first, last)
            .mapToObj(source::line)
            .filter(line -> !line.isBlank())
            .mapToInt(line -> line.length() - line.stripLeading().length())
            .min()
            .orElse(0);
    return IntStream.rangeClosed(first, last)
        .mapToObj(
            number ->
                new Line(
                    number,
                    shorten(source.line(number), indent),
                    number >= extent.line() && number <= lastMarked))
        .toList();
  }

  /** Code has few spaces, so a narrow column may also break it at its punctuation. */
  static List<String> pieces(String code) {
    return List.of(code.split("(?<=[(/#,])|(?=\\.\\D)", -1));
  }

  private static String shorten(String line, int indent) {
    String text = line.isBlank() ? "" : line.substring(indent);
    return text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + " ..." : text;
  }
}
