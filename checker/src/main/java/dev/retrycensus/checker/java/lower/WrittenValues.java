package dev.retrycensus.checker.java.lower;

import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Reads off the tokens what code gives to a name that too many files use to resolve each use. */
final class WrittenValues {
  private WrittenValues() {}

  static Set<String> givenTo(Declaration member, int argument) {
    Workspace workspace =
        Member.of(NodeSpan.nodeOf(member.span())).file().workspace().orElseThrow();
    String name = member.name();
    return workspace.remember(
        List.of(WrittenValues.class, name, argument), () -> search(workspace, name, argument));
  }

  /** The files are too many to keep. */
  private static Set<String> search(Workspace workspace, String name, int argument) {
    Set<String> found = new TreeSet<>();
    for (SourceFile source : workspace.mentioning(Set.of(name))) {
      Tokens tokens = JavaFile.index(source.path(), source.read()).tokens();
      for (int at = 0; at < tokens.size(); at++) {
        if (tokens.is(at, name) && tokens.is(at + 1, argument < 0 ? "=" : "(")) {
          found.add(item(tokens, at + 2, Math.max(0, argument)));
        }
      }
    }
    return found;
  }

  /**
   * One of a list with commas. A variable stands for any other, so that only a new value counts.
   */
  private static String item(Tokens tokens, int from, int position) {
    List<String> own = new ArrayList<>();
    int depth = 0;
    int commas = 0;
    for (int at = from; at < tokens.size() && commas <= position; at++) {
      char first = tokens.first(at);
      depth += "([{".indexOf(first) >= 0 ? 1 : ")]}".indexOf(first) >= 0 ? -1 : 0;
      if (depth < 0 || (depth == 0 && first == ';')) {
        break;
      }
      if (depth == 0 && first == ',') {
        commas++;
      } else if (commas == position
          && (tokens.isNumber(at)
              || (tokens.isName(at)
                  && tokens.text(at).equals(tokens.text(at).toUpperCase(Locale.ROOT))))) {
        own.add(tokens.text(at));
      }
    }
    return String.join(" ", own);
  }
}
