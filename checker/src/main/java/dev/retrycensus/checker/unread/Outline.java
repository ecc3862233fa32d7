package dev.retrycensus.checker.unread;

import dev.retrycensus.checker.source.Limits;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Cuts a file's tokens into declarations, by brackets, keywords and line starts. Each token but
 * those of imports and of types' names lands in one, so a misreading only makes one larger.
 */
final class Outline {
  private static final String INITIALIZER = "<init>";
  private static final Set<String> TYPES = Words.set("class interface object trait enum");
  private static final Set<String> VALUES = Words.set("val var");
  private static final Set<String> FUNCTIONS = Words.set("fun def");
  private static final Set<String> MODIFIERS =
      Words.set(
          "public private protected internal static final abstract override open sealed data case"
              + " suspend inline const lateinit lazy implicit companion inner annotation operator"
              + " infix tailrec synchronized value");
  private static final Set<String> CONTINUES =
      Words.set("else catch finally extends implements with throws where by yield match get set");

  private final Dialect dialect;
  private final List<Definition> found = new ArrayList<>();
  private final String path;

  private Outline(Dialect dialect, String path) {
    this.dialect = dialect;
    this.path = path;
  }

  static List<Definition> of(String path, Dialect dialect, List<Token> tokens) {
    Outline outline = new Outline(dialect, path);
    outline.body(tokens, List.of());
    return outline.found;
  }

  private void body(List<Token> tokens, List<String> types) {
    if (types.size() > Limits.NESTING) {
      throw SourceException.pastLimit(path, "types nested deeper than " + Limits.NESTING);
    }
    List<Token> statements = new ArrayList<>();
    for (int from = 0; from < tokens.size(); ) {
      int keyword = afterModifiers(tokens, from);
      int to = end(tokens, from, keyword);
      List<Token> piece = tokens.subList(from, to);
      if (keyword == to || !declares(piece, keyword - from, types)) {
        piece.stream().filter(token -> !token.is(";")).forEach(statements::add);
      }
      from = to;
    }
    if (!statements.isEmpty()) {
      found.add(
          new Definition(
              owner(types), INITIALIZER, true, statements.get(0), List.of(), statements));
    }
  }

  private static int afterModifiers(List<Token> tokens, int from) {
    int at = from;
    while (at + 1 < tokens.size()) {
      Token next = tokens.get(at + 1);
      if (tokens.get(at).is("@")) {
        at += 2;
        while (at + 1 < tokens.size() && (tokens.get(at).is(".") || tokens.get(at).is(":"))) {
          at += 2;
        }
        at = (at < tokens.size() && tokens.get(at).is("(")) ? after(tokens, at) : at;
      } else if (MODIFIERS.contains(tokens.get(at).text()) && (next.isName() || next.is("["))) {
        at = next.is("[") ? after(tokens, at + 1) : at + 1;
      } else {
        break;
      }
    }
    return at;
  }

  private int end(List<Token> tokens, int from, int keyword) {
    int at = keyword;
    while (at < tokens.size() && (at == keyword || !startsNext(tokens, from, at))) {
      at = after(tokens, at);
    }
    return at;
  }

  private boolean startsNext(List<Token> tokens, int from, int at) {
    Token token = tokens.get(at);
    Token before = tokens.get(at - 1);
    // Without braces, only the indentation says where a body of Scala's ends.
    if (dialect == Dialect.SCALA
        && token.startsLine()
        && token.column() > tokens.get(from).column()
        && tokens.subList(from, at).stream().anyMatch(Outline::mayOpenBlock)
        && !before.is("}")) {
      return false;
    }
    boolean isKeyword = FUNCTIONS.contains(token.text()) || VALUES.contains(token.text());
    boolean isComplete =
        before.isName()
            || before.isString()
            || Character.isDigit(before.text().charAt(0))
            || ")]}>?!*".contains(before.text());
    return before.is(";")
        || token.is(";")
        || (before.is("}") && isKeyword)
        || (token.startsLine()
            && isComplete
            && !CONTINUES.contains(before.text())
            && (token.is("@") || (token.isName() && !CONTINUES.contains(token.text())))
            && (dialect != Dialect.SCALA || token.column() <= tokens.get(from).column()));
  }

  private static boolean mayOpenBlock(Token token) {
    return token.is("=") || token.is(":");
  }

  /** The index after this token or, if it opens a bracket, after its partner. */
  static int after(List<Token> tokens, int at) {
    int depth = 0;
    int next = at;
    do {
      depth += tokens.get(next++).nesting();
    } while (depth > 0 && next < tokens.size());
    return next;
  }

  /** False for a statement. */
  private boolean declares(List<Token> piece, int keyword, List<String> types) {
    String first = piece.get(keyword).text();
    if (first.equals("import")
        || (first.equals("package") && find(piece, 0, "{") == piece.size())) {
      return true;
    }
    if (TYPES.contains(first)
        || first.equals("package")
        || (first.equals("fun")
            && keyword + 1 < piece.size()
            && piece.get(keyword + 1).is("interface"))) {
      type(piece, keyword, types);
      return true;
    }
    boolean isMarked = FUNCTIONS.contains(first) || VALUES.contains(first);
    int stop = VALUES.contains(first) ? keyword + 2 : headEnd(piece, keyword);
    int name = lastName(piece, keyword, Math.min(stop, piece.size()));
    // Groovy needs no keyword: a type or a modifier before the name will do.
    boolean isTyped =
        dialect == Dialect.GROOVY
            && name > 0
            && !piece.get(name - 1).is(".")
            && !Signs.isControl(first);
    if (name < 0 || !(isMarked ? name > keyword : isTyped)) {
      return false;
    }
    boolean hasParameters = stop < piece.size() && piece.get(stop).is("(");
    boolean isFunction = !VALUES.contains(first) && (hasParameters || dialect != Dialect.GROOVY);
    List<Token> head = piece.subList(keyword, hasParameters ? after(piece, stop) : name + 1);
    Token at = piece.get(name);
    found.add(
        new Definition(owner(types), at.text().replace("`", ""), isFunction, at, head, piece));
    return true;
  }

  private int headEnd(List<Token> piece, int keyword) {
    int stop = dialect == Dialect.SCALA ? find(piece, keyword, ":") : piece.size();
    for (String sign : List.of("(", "=", "{")) {
      stop = Math.min(stop, find(piece, keyword, sign));
    }
    return stop;
  }

  private static int lastName(List<Token> piece, int from, int to) {
    int name = -1;
    for (int at = from; at < to; at = after(piece, at)) {
      name = piece.get(at).isName() ? at : name;
    }
    return name;
  }

  private void type(List<Token> piece, int keyword, List<String> outer) {
    int name = keyword;
    while (name < piece.size() && (name == keyword || TYPES.contains(piece.get(name).text()))) {
      name++;
    }
    boolean isNamed = name < piece.size() && piece.get(name).isName();
    List<String> types = new ArrayList<>(outer);
    types.add(isNamed ? piece.get(name).text() : "Companion");
    int open = Math.min(find(piece, name, "{"), indentedBody(piece, name));
    List<Token> header = piece.subList(0, open);
    // Its annotations, parameters and arguments to a supertype may make or tune a retry.
    Token at = piece.get(isNamed ? name : keyword);
    found.add(
        new Definition(
            owner(types),
            at.text(),
            true,
            at,
            piece.subList(keyword, isNamed ? name + 1 : name),
            header));
    if (open < piece.size()) {
      int close = piece.get(open).is("{") ? after(piece, open) - 1 : piece.size();
      List<Token> inside = new ArrayList<>(piece.subList(open + 1, Math.max(close, open + 1)));
      inside.addAll(piece.subList(Math.min(close + 1, piece.size()), piece.size()));
      body(inside, types);
    }
  }

  /** The colon that ends the line of a type without braces. */
  private int indentedBody(List<Token> piece, int from) {
    int colon = find(piece, from, ":");
    return (dialect == Dialect.SCALA
            && colon + 1 < piece.size()
            && piece.get(colon + 1).startsLine())
        ? colon
        : piece.size();
  }

  /** The first such token outside brackets; the size if there is none. */
  private static int find(List<Token> tokens, int from, String wanted) {
    int at = from;
    while (at < tokens.size() && !tokens.get(at).is(wanted)) {
      at = after(tokens, at);
    }
    return at;
  }

  private String owner(List<String> types) {
    return types.isEmpty()
        ? path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'))
        : String.join(".", types);
  }
}
