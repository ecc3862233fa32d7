package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.SourceText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits Java source into tokens, on its bytes. It accepts anything: what it does not know becomes
 * a token of one character, and an unclosed comment or literal never swallows the rest of the file.
 */
final class Lexer {
  /** Longer string literals are prose, and are left out of a file's vocabulary. */
  private static final int LONGEST_INDEXED_STRING = 48;

  // ">>" is left as two tokens, so that "List<List<T>>" and "List<List<T> >" are the same code.
  private static final List<Word> OPERATORS =
      Stream.of(
              "<<=", "...", "<<", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=",
              "/=", "%=", "&=", "|=", "^=", "->", "::")
          .map(Word::new)
          .toList();
  private static final Word[] SINGLE = new Word[128];
  private static final boolean[] NAME_PART = new boolean[256];
  private static final boolean[] OPERATOR_TAIL = new boolean[256];
  private static final ThreadLocal<Spellings> SPELLINGS = ThreadLocal.withInitial(Spellings::new);

  static {
    for (char c = 0; c < 256; c++) {
      NAME_PART[c] = c > 127 || Character.isLetterOrDigit(c) || c == '_' || c == '$';
      OPERATOR_TAIL[c] = "<=.&|+->:".indexOf(c) >= 0;
      if (c < 128) {
        SINGLE[c] = new Word(String.valueOf(c).intern());
      }
    }
  }

  private final SourceText source;
  private final int most;
  private final byte[] bytes;
  private final Spellings spellings = SPELLINGS.get();
  private final FileWords vocabulary = spellings.nextFile();
  private @Nullable Word[] words;
  private int[] starts;
  private int[] ends;
  private int count;
  private boolean sawUnicodeEscape;

  private Lexer(SourceText source, int most) {
    this.source = source;
    this.most = most;
    bytes = source.bytes();
    int expected = Math.min(bytes.length / 7 + 16, most);
    words = new Word[expected];
    starts = new int[expected];
    ends = new int[expected];
  }

  static Tokens lex(SourceText source) {
    return lex(source, Integer.MAX_VALUE);
  }

  /** Stops at {@code most} tokens. */
  static Tokens lex(SourceText source, int most) {
    Lexer lexer = new Lexer(source, most);
    Tokens tokens = lexer.run();
    return lexer.sawUnicodeEscape
        ? new Lexer(SourceText.of(UnicodeEscapes.translate(source.toString())), most).run()
        : tokens;
  }

  private Tokens run() {
    byte[] bytes = this.bytes;
    int at = 0;
    while (at < bytes.length && count < most) {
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
    return new Tokens(source, words, starts, ends, count, vocabulary);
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
    Word name = new Word(source.slice(start, at));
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
    while (at < bytes.length && bytes[at] != bytes[start] && !isLineEnd(at)) {
      at = bytes[at] == '\\' && !isLineEnd(at + 1) ? escape(at) : at + 1;
    }
    if (peek(at) != bytes[start]) {
      return add(SINGLE[bytes[start]], start, start + 1);
    }
    return add(at - start <= LONGEST_INDEXED_STRING ? indexed(start, at + 1) : null, start, at + 1);
  }

  private @Nullable Word indexed(int start, int end) {
    int hash = 0;
    int signs = 0;
    for (int at = start; at < end; at++) {
      hash = hash * 31 + bytes[at];
      signs |= bytes[at];
    }
    return signs >= 0 ? spellings.of(bytes, start, end, hash) : null;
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
    return add(new Word("/*"), start, start + 2);
  }

  private int symbol(int start) {
    byte first = bytes[start];
    if (first == '\\') {
      sawUnicodeEscape |= peek(start + 1) == 'u';
    } else if (first != ')' && OPERATOR_TAIL[peek(start + 1)]) {
      for (int i = 0; i < OPERATORS.size(); i++) {
        byte[] operator = OPERATORS.get(i).ascii;
        if (operator[0] == first && spells(operator, start)) {
          return add(OPERATORS.get(i), start, start + operator.length);
        }
      }
    }
    return add(SINGLE[first], start, start + 1);
  }

  private boolean spells(byte[] operator, int start) {
    return peek(start + 1) == operator[1]
        && (operator.length == 2 || peek(start + 2) == operator[2]);
  }

  private boolean isLineEnd(int at) {
    return peek(at) == '\n' || peek(at) == '\r';
  }

  private int peek(int at) {
    return at < bytes.length ? bytes[at] & 0xFF : 0;
  }

  private int add(@Nullable Word word, int start, int end) {
    if (count == words.length) {
      int room = Math.min(count * 2, most);
      words = Arrays.copyOf(words, room);
      starts = Arrays.copyOf(starts, room);
      ends = Arrays.copyOf(ends, room);
    }
    words[count] = word;
    starts[count] = start;
    ends[count++] = end;
    return end;
  }
}
