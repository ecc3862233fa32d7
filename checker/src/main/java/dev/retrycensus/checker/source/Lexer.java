package dev.retrycensus.checker.source;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits Java source into tokens, on its bytes. It accepts anything: what it does not know becomes
 * a token of one character, and an unclosed comment or literal never swallows the rest of the file.
 */
final class Lexer {
  /** Longer string literals are prose, and are left out of a file's vocabulary. */
  private static final int LONGEST_INDEXED_STRING = 48;

  // ">>" is left as two tokens, so that "List<List<T>>" and "List<List<T> >" are the same code.
  private static final List<String> OPERATORS =
      List.of(
          "<<=", "...", "<<", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=",
          "/=", "%=", "&=", "|=", "^=", "->", "::");
  private static final String[] SINGLE = new String[128];
  private static final boolean[] NAME_PART = new boolean[256];
  private static final boolean[] OPERATOR_TAIL = new boolean[256];
  private static final ThreadLocal<Spellings> SPELLINGS = ThreadLocal.withInitial(Spellings::new);

  static {
    for (char c = 0; c < 256; c++) {
      NAME_PART[c] = c > 127 || Character.isLetterOrDigit(c) || c == '_' || c == '$';
      OPERATOR_TAIL[c] = "<=.&|+->:".indexOf(c) >= 0;
      if (c < 128) {
        SINGLE[c] = String.valueOf(c).intern();
      }
    }
  }

  private final SourceText source;
  private final byte[] bytes;
  private final Spellings spellings = SPELLINGS.get();
  private final List<String> vocabulary = spellings.nextFile();
  private @Nullable String[] texts;
  private int[] starts;
  private int[] ends;
  private int count;
  private boolean sawUnicodeEscape;

  private Lexer(SourceText source) {
    this.source = source;
    bytes = source.bytes();
    int expected = bytes.length / 7 + 16;
    texts = new String[expected];
    starts = new int[expected];
    ends = new int[expected];
  }

  static Tokens lex(SourceText source) {
    Lexer lexer = new Lexer(source);
    Tokens tokens = lexer.run();
    return lexer.sawUnicodeEscape
        ? new Lexer(SourceText.of(UnicodeEscapes.translate(source.toString()))).run()
        : tokens;
  }

  private Tokens run() {
    byte[] bytes = this.bytes;
    int at = 0;
    while (at < bytes.length) {
      int c = bytes[at] & 0xFF;
      if (c <= ' ') {
        at++;
      } else if (c >= '0' && c <= '9') {
        at = number(at);
      } else if (NAME_PART[c]) {
        at = name(at);
      } else if (c == '/' && peek(at + 1) == '/') {
        at = lineComment(at);
      } else if (c == '/' && peek(at + 1) == '*') {
        at = blockComment(at);
      } else if (c == '"' && peek(at + 1) == '"' && peek(at + 2) == '"') {
        at = textBlock(at);
      } else if (c == '"' || c == '\'') {
        at = quoted(at);
      } else if (c == '.' && peek(at + 1) >= '0' && peek(at + 1) <= '9') {
        at = number(at);
      } else {
        at = symbol(at);
      }
    }
    return new Tokens(source, texts, starts, ends, count, vocabulary);
  }

  private int name(int start) {
    byte[] bytes = this.bytes;
    int at = start;
    int hash = 0;
    int signs = 0;
    while (at < bytes.length && NAME_PART[bytes[at] & 0xFF]) {
      hash = hash * 31 + bytes[at];
      signs |= bytes[at++];
    }
    if (signs >= 0) {
      return add(spellings.of(bytes, start, at, hash), start, at);
    }
    String name = source.slice(start, at);
    vocabulary.add(name);
    return add(name, start, at);
  }

  private int number(int start) {
    int exponent = (peek(start + 1) | 0x20) == 'x' ? 'p' : 'e';
    int at = start + 1;
    while (NAME_PART[peek(at)]
        || peek(at) == '.'
        || ((peek(at) == '+' || peek(at) == '-') && (peek(at - 1) | 0x20) == exponent)) {
      at++;
    }
    return add(null, start, at);
  }

  private int quoted(int start) {
    int at = start + 1;
    int hash = 0;
    int signs = 0;
    while (at < bytes.length && bytes[at] != bytes[start] && !isLineEnd(at)) {
      signs |= bytes[at];
      hash = hash * 31 + bytes[at];
      at = bytes[at] == '\\' && !isLineEnd(at + 1) ? escape(at) : at + 1;
    }
    if (peek(at) != bytes[start]) {
      return add(SINGLE[bytes[start]], start, start + 1);
    }
    boolean indexed = signs >= 0 && at - start <= LONGEST_INDEXED_STRING;
    return add(indexed ? spellings.of(bytes, start, at + 1, hash) : null, start, at + 1);
  }

  private int textBlock(int start) {
    int at = start + 3;
    while (at < bytes.length) {
      if (bytes[at] == '"' && peek(at + 1) == '"' && peek(at + 2) == '"') {
        return add(null, start, at + 3);
      }
      at = bytes[at] == '\\' ? escape(at) : at + 1;
    }
    return add(null, start, start + 3);
  }

  private int escape(int backslash) {
    sawUnicodeEscape |= peek(backslash + 1) == 'u';
    return backslash + 2;
  }

  private int lineComment(int start) {
    byte[] bytes = this.bytes;
    int at = start + 2;
    while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
      sawUnicodeEscape |= bytes[at] == '\\' && peek(at + 1) == 'u';
      at++;
    }
    return at;
  }

  private int blockComment(int start) {
    byte[] bytes = this.bytes;
    for (int at = start + 2; at < bytes.length; at++) {
      byte b = bytes[at];
      if (b == '/' && bytes[at - 1] == '*' && at > start + 2) {
        return at + 1;
      }
      if (b == '\\') {
        sawUnicodeEscape |= peek(at + 1) == 'u';
      }
    }
    return add("/*", start, start + 2);
  }

  private int symbol(int start) {
    byte first = bytes[start];
    if (first == '\\') {
      sawUnicodeEscape |= peek(start + 1) == 'u';
    } else if (first != ')' && OPERATOR_TAIL[peek(start + 1)]) {
      for (int i = 0; i < OPERATORS.size(); i++) {
        String operator = OPERATORS.get(i);
        if (operator.charAt(0) == first && spells(operator, start)) {
          return add(operator, start, start + operator.length());
        }
      }
    }
    return add(SINGLE[first], start, start + 1);
  }

  private boolean spells(String operator, int start) {
    return peek(start + 1) == operator.charAt(1)
        && (operator.length() == 2 || peek(start + 2) == operator.charAt(2));
  }

  private boolean isLineEnd(int at) {
    return peek(at) == '\n' || peek(at) == '\r';
  }

  private int peek(int at) {
    return at < bytes.length ? bytes[at] & 0xFF : 0;
  }

  private int add(@Nullable String text, int start, int end) {
    if (count == texts.length) {
      texts = Arrays.copyOf(texts, count * 2);
      starts = Arrays.copyOf(starts, count * 2);
      ends = Arrays.copyOf(ends, count * 2);
    }
    texts[count] = text;
    starts[count] = start;
    ends[count++] = end;
    return end;
  }
}
