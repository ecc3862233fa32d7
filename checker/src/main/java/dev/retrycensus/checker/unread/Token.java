package dev.retrycensus.checker.unread;

import java.util.List;

/**
 * A name, number, string or single sign of Kotlin, Groovy or Scala.
 *
 * @param column counts from 1
 */
public record Token(String text, int line, int column, boolean startsLine) {
  boolean is(String wanted) {
    return text.equals(wanted);
  }

  boolean isName() {
    return Character.isJavaIdentifierStart(text.charAt(0)) || text.charAt(0) == '`';
  }

  boolean isString() {
    return text.length() > 1 && "\"'/".indexOf(text.charAt(0)) >= 0;
  }

  /** How it changes the depth of brackets. */
  int nesting() {
    return switch (text) {
      case "(", "[", "{" -> 1;
      case ")", "]", "}" -> -1;
      default -> 0;
    };
  }

  public static List<String> texts(List<Token> tokens) {
    return tokens.stream().map(Token::text).toList();
  }
}
