package dev.retrycensus.checker.report;

import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.Annotation.Place;
import dev.retrycensus.checker.source.Digest;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;

/** GitHub Actions workflow commands. The text report follows, since a step shows ten errors. */
final class GitHubReport {
  private GitHubReport() {}

  static void write(List<Annotation> annotations, Verdict verdict, Writer out) throws IOException {
    for (Annotation annotation : annotations) {
      out.write(command(verdict.warnsOnly() ? "warning" : "error", annotation));
    }
    StringWriter text = new StringWriter();
    TextReport.write(verdict, text);
    // The runner also obeys ##[...] in the middle of a line, so it is told not to listen until it
    // sees a token. No text holds its own digest.
    String token = Digest.of(text.toString());
    out.write("::stop-commands::" + token + "\n" + text + "::" + token + "::\n");
  }

  private static String command(String level, Annotation annotation) {
    Place place = annotation.place();
    StringBuilder line = new StringBuilder("::" + level + " file=").append(property(place.path()));
    line.append(",line=").append(place.line()).append(",endLine=").append(place.endLine());
    if (place.line() == place.endLine()) { // GitHub takes columns only within one line.
      line.append(",col=").append(place.column()).append(",endColumn=").append(place.endColumn());
    }
    line.append(",title=").append(property("retry-census: " + annotation.rule()));
    return line + "::" + data(annotation.details()) + "\n";
  }

  private static String data(String text) {
    return Text.printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
