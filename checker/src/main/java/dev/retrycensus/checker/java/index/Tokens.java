package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.SourceText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file's tokens, without comments and white space. An index out of range reads as an empty token,
 * so that callers can look around freely.
 */
public final class Tokens {
  /** The result of {@link #partner} for a bracket that has none. */
  public static final int NONE = -1;

  private final SourceText source;
  private final @Nullable Word[] words;
  private final int[] starts;
  private final int[] ends;
  private final int size;
  private final FileWords vocabulary;
  private final int[] partners;
  private final boolean balanced;

  Tokens(
      SourceText source,
      @Nullable Word[] words,
      int[] starts,
      int[] ends,
      int size,
      FileWords vocabulary) {
    this.source = source;
    this.words = words;
    this.starts = starts;
    this.ends = ends;
    this.size = size;
    this.vocabulary = vocabulary;
    partners = new int[size];
    balanced = pairBrackets();
  }

  public int size() {
    return size;
  }

  public String text(int index) {
    if (index < 0 || index >= size) {
      return "";
    }
    Word word = words[index];
    return word != null ? word.text : source.slice(starts[index], ends[index]);
  }

  /** The token's first character if it is ASCII, for a quick switch; 0 out of range. */
  public char first(int index) {
    return index < 0 || index >= size ? 0 : (char) (source.bytes()[starts[index]] & 0xFF);
  }

  public boolean is(int index, String text) {
    Word word = word(index);
    // Both hashes are cached, and nearly every comparison fails.
    return word != null && word.hash == text.hashCode() && word.text.equals(text);
  }

  /** Whether the token is a name that the question holds for. */
  public boolean isName(int index, WordQuestion question) {
    Word word = word(index);
    return word != null && question.passes(word) && isName(index);
  }

  /** The first token in a range that is this name, or {@link #NONE}. */
  public int find(String name, int from, int to) {
    int hash = name.hashCode();
    for (int at = from; at < to; at++) {
      Word word = words[at];
      if (word != null && word.hash == hash && word.text.equals(name)) {
        return at;
      }
    }
    return NONE;
  }

  private @Nullable Word word(int index) {
    return index >= 0 && index < size ? words[index] : null;
  }

  /** Whether the token is an identifier or a keyword. */
  public boolean isName(int index) {
    char c = first(index);
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || c > 127;
  }

  public boolean isNumber(int index) {
    char c = first(index);
    return (c >= '0' && c <= '9') || (c == '.' && words[index] == null);
  }

  public boolean isString(int index) {
    return first(index) == '"';
  }

  /** The index of the bracket that pairs with this one, or {@link #NONE}. */
  public int partner(int index) {
    return index < 0 || index >= size ? NONE : partners[index];
  }

  public FileWords vocabulary() {
    return vocabulary;
  }

  boolean balanced() {
    return balanced;
  }

  SourceText source() {
    return source;
  }

  public int line(int index) {
    return source.lineAt(starts[index]);
  }

  int column(int index) {
    return source.columnAt(starts[index]);
  }

  int indent(int index) {
    return source.indentAt(starts[index]);
  }

  boolean opensLine(int index) {
    byte[] bytes = source.bytes();
    for (int at = index == 0 ? 0 : ends[index - 1]; at < starts[index]; at++) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        return true;
      }
    }
    return index == 0;
  }

  /** The source from one token up to, but without, another, comments included. */
  String between(int from, int to) {
    return source.slice(starts[from], ends[to - 1]);
  }

  /** Each kind of bracket pairs on its own, so that a lost parenthesis leaves the braces intact. */
  private boolean pairBrackets() {
    byte[] bytes = source.bytes();
    // While a bracket is open, its slot links to the open one of its kind before it.
    int[] open = {NONE, NONE, NONE};
    boolean paired = true;
    Arrays.fill(partners, NONE);
    for (int i = 0; i < size; i++) {
      byte c = bytes[starts[i]];
      if (c == '(' || c == '{' || c == '[') {
        int kind = c == '(' ? 0 : c == '{' ? 1 : 2;
        partners[i] = open[kind];
        open[kind] = i;
      } else if (c == ')' || c == '}' || c == ']') {
        int kind = c == ')' ? 0 : c == '}' ? 1 : 2;
        int opener = open[kind];
        paired &= opener != NONE;
        if (opener != NONE) {
          open[kind] = partners[opener];
          partners[opener] = i;
          partners[i] = opener;
        }
      }
    }
    for (int innermost : open) {
      for (int opener = innermost; opener != NONE; ) {
        int outer = partners[opener];
        partners[opener] = NONE;
        opener = outer;
        paired = false;
      }
    }
    return paired;
  }

  /** Whether type arguments, arguments and a brace follow the name, as in {@code new Task() {}}. */
  public boolean beginsAnonymousClass(int name) {
    int open = name + 1;
    if (is(open, "<")) {
      while (open < size() && "([;{".indexOf(first(open)) < 0) {
        open++;
      }
    }
    return is(open, "(") && is(partner(open) + 1, "{");
  }
}
