package dev.retrycensus.checker.unread;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts Kotlin, Groovy or Scala into tokens. Java's lexer would lose code here: comments nest,
 * strings hold code, and Groovy has more kinds of them. It accepts any text.
 */
final class Tokenizer {
  /** After one of these, a slash in Groovy opens a string and divides nothing. */
  private static final String BEFORE_VALUE = "=(,~:[{?";

  private final String text;
  private final Dialect dialect;
  private final List<Token> tokens = new ArrayList<>();

  Tokenizer(String text, Dialect dialect) {
    this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    this.dialect = dialect;
  }

  List<Token> all() {
    int line = 1;
    int lineStart = 0;
    boolean startsLine = true;
    for (int at = 0; at < text.length(); ) {
      int end = Character.isWhitespace(text.charAt(at)) ? at + 1 : commentEnd(at);
      boolean isToken = end == at;
      if (isToken) {
        end = Math.min(tokenEnd(at), text.length());
        tokens.add(new Token(text.substring(at, end), line, at - lineStart + 1, startsLine));
        startsLine = false;
      }
      for (; at < end; at++) {
        if (text.charAt(at) == '\n') {
          line++;
          lineStart = at + 1;
          startsLine = !isToken;
        }
      }
    }
    return tokens;
  }

  /** {@code at} itself if no comment starts there. */
  private int commentEnd(int at) {
    if (text.startsWith("//", at)) {
      return lineEnd(at);
    }
    if (!text.startsWith("/*", at)) {
      return at;
    }
    int end = at + 2;
    for (int depth = 1; depth > 0 && end < text.length(); ) {
      boolean opens = dialect != Dialect.GROOVY && text.startsWith("/*", end);
      boolean closes = text.startsWith("*/", end);
      depth += opens ? 1 : closes ? -1 : 0;
      end += (opens || closes) ? 2 : 1;
    }
    return end;
  }

  private int tokenEnd(int at) {
    char first = text.charAt(at);
    if (Character.isJavaIdentifierPart(first)) {
      int end = at + 1;
      while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
        end++;
      }
      return end;
    }
    boolean isGroovy = dialect == Dialect.GROOVY;
    if (text.startsWith("\"\"\"", at) || (isGroovy && text.startsWith("'''", at))) {
      return blockEnd(at);
    }
    if (first == '\'' && !isGroovy) {
      // Otherwise it is a symbol or a quotation of Scala's.
      boolean isCharacter = text.startsWith("\\", at + 1) || text.startsWith("'", at + 2);
      return isCharacter ? stringEnd(at) : at + 1;
    }
    boolean isSlashy =
        isGroovy
            && first == '/'
            && !tokens.isEmpty()
            && BEFORE_VALUE.contains(tokens.get(tokens.size() - 1).text());
    return (isSlashy || "\"'`".indexOf(first) >= 0) ? stringEnd(at) : at + 1;
  }

  private int blockEnd(int at) {
    int close = text.indexOf(text.substring(at, at + 3), at + 3);
    if (close < 0) {
      return at + 1;
    }
    while (close + 3 < text.length() && text.charAt(close + 3) == text.charAt(at)) {
      close++;
    }
    return close + 3;
  }

  /** A quote that its line does not close is a token of its own, and so hides no code. */
  private int stringEnd(int at) {
    char quote = text.charAt(at);
    int templates = 0;
    for (int end = at + 1; end < text.length() && text.charAt(end) != '\n'; end++) {
      char next = text.charAt(end);
      if (next == '\\') {
        end++;
      } else if (next == '{' && quote == '"' && (templates > 0 || text.charAt(end - 1) == '$')) {
        templates++;
      } else if (next == '}' && templates > 0) {
        templates--;
      } else if (next == quote && templates == 0) {
        return end + 1;
      }
    }
    return at + 1;
  }

  private int lineEnd(int at) {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }
}
