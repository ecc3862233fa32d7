package dev.retrycensus.checker.java.detect.growth;

import java.util.function.Predicate;

/**
 * What the tokens must show for a form to match. It may hold where there is no site, and must hold
 * on some line of each site.
 *
 * @param symbol the first character of the tokens that it is asked about
 * @param callee for a call, the names that it is asked about
 */
record TokenCondition(char symbol, Predicate<String> callee, Check check) {
  interface Check {
    boolean holdsAt(MemberTokens code, int token);
  }

  static TokenCondition atSymbol(char symbol, Check check) {
    return new TokenCondition(symbol, name -> false, check);
  }

  /** The check is made at the name of a call that has arguments. */
  static TokenCondition atCall(Predicate<String> callee, Check check) {
    return new TokenCondition(
        '(',
        callee,
        (code, open) -> callee.test(code.tokens().text(open - 1)) && check.holdsAt(code, open - 1));
  }
}
