package dev.retrycensus.checker.java.index;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.CompilationUnit;
import dev.retrycensus.checker.source.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** The one place that calls JavaParser. */
final class Parsers {
  private static final ThreadLocal<JavaParser> PARSER = ThreadLocal.withInitial(Parsers::create);

  private Parsers() {}

  private static JavaParser create() {
    // The level is needed to read `yield`. Its validators, like comment attribution, only cost
    // time: whether the code is legal at some level is the compiler's business.
    ParserConfiguration configuration =
        new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.BLEEDING_EDGE);
    configuration.getProcessors().clear();
    return new JavaParser(configuration);
  }

  /** Empty after any syntax error: a tree that was mended around one may have lost a site. */
  static Optional<CompilationUnit> parse(String text) {
    ParseResult<CompilationUnit> result = PARSER.get().parse(text);
    return result.isSuccessful() ? result.getResult() : Optional.empty();
  }

  static boolean wouldTakeTooLong(Tokens tokens, int from, int to) {
    Deque<Integer> ends = new ArrayDeque<>();
    int arrow = tokens.find("->", from, to);
    for (;
        arrow != Tokens.NONE && ends.size() <= Limits.LAMBDAS;
        arrow = tokens.find("->", arrow + 1, to)) {
      while (!ends.isEmpty() && ends.element() < arrow) {
        ends.pop();
      }
      if (tokens.is(arrow + 1, "{")) {
        ends.push(tokens.partner(arrow + 1));
      }
    }
    return ends.size() > Limits.LAMBDAS;
  }

  static int nesting(Tokens tokens, int from, int to) {
    int depth = 0;
    int deepest = 0;
    for (int i = from; i < to; i++) {
      char c = tokens.first(i);
      depth += c == '(' || c == '{' || c == '[' ? 1 : c == ')' || c == '}' || c == ']' ? -1 : 0;
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }
}
