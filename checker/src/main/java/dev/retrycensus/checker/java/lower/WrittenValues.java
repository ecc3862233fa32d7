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
    Set<String> found = new TreeSet<>();
    Workspace workspace =
        Member.of(NodeSpan.nodeOf(member.span())).file().workspace().orElseThrow();
    for (SourceFile source :
        workspace.mentioning(SourceFile.Role.PRODUCTION, Set.of(member.name()))) {
      JavaFile file = workspace.java(source);
      Tokens tokens = file.tokens();
      for (int at = 0; at < tokens.size(); at++) {
        if (tokens.is(at, member.name()) && tokens.is(at + 1, argument < 0 ? "=" : "(")) {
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
