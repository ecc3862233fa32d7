package dev.retrycensus.checker.builtins;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Matches the names of methods and types. A run asks at every call, so each answer is kept. */
final class Spelling {
  private static final Map<String, Spelling> PATTERNS = new ConcurrentHashMap<>();

  private final Function<String, Boolean> test;
  private final Map<String, Boolean> answers = new ConcurrentHashMap<>();

  private Spelling(String regex) {
    test = Pattern.compile(regex).asMatchPredicate()::test;
  }

  static boolean matches(String name, String regex) {
    Spelling spelling = PATTERNS.computeIfAbsent(regex, Spelling::new);
    return spelling.answers.computeIfAbsent(name, spelling.test);
  }
}
