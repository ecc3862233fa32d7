package dev.retrycensus.checker.witness;

import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.facts.Resolution.Unresolved;
import dev.retrycensus.checker.facts.WitnessCount;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.unread.Dialect;
import dev.retrycensus.registry.Spelling;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.List;

/** Witnesses that are a whole line, trimmed, of a file that the tool cannot parse. */
final class LineWitnesses {
  private final String path;
  private final String text;
  private final List<String> lines;

  /** The same lines with their comments blanked out. */
  private final List<String> uncommented;

  LineWitnesses(SourceFile file) {
    text = file.read().toString();
    path = file.path();
    lines = text.lines().map(String::strip).toList();
    uncommented = Comments.of(path).blankOut(text).lines().map(String::strip).toList();
  }

  Resolution resolve(Witness witness) {
    String code = witness.code();
    if (code == null) {
      return new Unresolved("a file that is not Java is cited with a whole line of it as \"code\"");
    }
    String wanted = code.strip();
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).equals(wanted) && !uncommented.get(i).isEmpty()) {
        found.add(i + 1);
      }
    }
    if (found.isEmpty()) {
      Dialect.of(path).ifPresent(dialect -> found.addAll(dialect.linesOf(wanted, text)));
    }
    if (!found.isEmpty()) {
      return WitnessCount.judge(path, found, witness.count());
    }
    if (lines.contains(wanted)) {
      return new Unresolved("the line is there only in a comment");
    }
    List<String> filled = lines.stream().filter(line -> !line.isEmpty()).toList();
    return Unresolved.because("no such line", Spelling.nearest(wanted, filled));
  }
}
