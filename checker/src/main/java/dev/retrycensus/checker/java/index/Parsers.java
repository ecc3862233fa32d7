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

  /** What would make this code take too long to parse and to analyse, if anything. */
  static Optional<String> tooSlow(Tokens tokens, int from, int to) {
    if (hasTooManyLambdas(tokens, from, to)) {
      return Optional.of("over " + Limits.LAMBDAS + " nested block lambdas");
    }
    return hasTooLongAChain(tokens, from, to)
        ? Optional.of("a chain of over " + Limits.ELSE_IFS + " `else if`")
        : Optional.empty();
  }

  private static boolean hasTooLongAChain(Tokens tokens, int from, int to) {
    Deque<Integer> outer = new ArrayDeque<>();
    int links = 0;
    for (int at = from; at < to && links <= Limits.ELSE_IFS; at++) {
      char first = tokens.first(at);
      if (first == '{') {
        outer.push(links);
      } else if (first == '}' && !outer.isEmpty()) {
        links = outer.pop();
      } else if (first == 'i' && tokens.is(at, "if")) {
        links = tokens.is(at - 1, "else") ? links + 1 : 0;
      }
    }
    return links > Limits.ELSE_IFS;
  }

  private static boolean hasTooManyLambdas(Tokens tokens, int from, int to) {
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
