package dev.retrycensus.checker.source;

import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;

/**
 * The target of {@code src/bench/fuzz source}: any bytes, as a Java file, give an outline whose
 * members can be placed and shown, or a refusal.
 */
public final class SourceFuzzer {
  private SourceFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    JavaFile file;
    try {
      file = JavaFile.index("Fuzzed.java", SourceText.of(input));
    } catch (SourceException refused) {
      return;
    }
    int end = 0;
    for (Member member : file.members()) {
      if (member.from() < end || member.to() <= member.from()) {
        throw new AssertionError(member + " is empty, or overlaps the member before it");
      }
      end = member.to();
      if (end > file.tokens().size() || member.begin().line > file.text().lineCount()) {
        throw new AssertionError(member + " lies outside the file");
      }
      if (member.text().isEmpty() || member.symbol().contains("#")) {
        throw new AssertionError(member + " has no text, or a symbol that no id can hold");
      }
    }
  }
}
