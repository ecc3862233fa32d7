package dev.retrycensus.checker.unread;

import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A file of Kotlin, Groovy or Scala, with the functions whose tokens suggest a retry. */
public final class UnreadFile {
  private static final Set<String> OPENS_BLOCK = Words.set("do then try catch finally match :");

  private final Dialect dialect;
  private final SourceText text;
  private final List<Definition> declarations;

  /** {@code sign} is the first token that suggests a retry. */
  public record Suspect(Definition code, Token sign) {}

  public UnreadFile(SourceFile file) {
    dialect = Dialect.of(file.path()).orElseThrow();
    text = file.read();
    declarations = Outline.of(file.path(), dialect, dialect.lex(text.toString()));
  }

  public List<Suspect> suspects() {
    return declarations.stream()
        .flatMap(code -> new Signs(code).first().map(sign -> new Suspect(code, sign)).stream())
        .toList();
  }

  /** The one that a site stands for. */
  public Suspect at(int line, int column) {
    return suspects().stream()
        .filter(one -> one.code().at().line() == line && one.code().at().column() == column)
        .findFirst()
        .orElseThrow();
  }

  public String line(Token token) {
    return text.line(token.line()).strip();
  }

  /**
   * What the gate holds: the declaration, and the properties and constructor parameters of its file
   * that it names, or that they name. A limit is mostly one of those.
   */
  public List<List<Token>> held(Definition code) {
    List<List<Token>> held = new ArrayList<>(List.of(code.tokens()));
    Map<String, List<List<Token>>> values = valuesBeside(code);
    for (int i = 0; i < held.size(); i++) {
      for (Token token : held.get(i)) {
        held.addAll(Objects.requireNonNullElse(values.remove(token.text()), List.of()));
      }
    }
    return held;
  }

  private Map<String, List<List<Token>>> valuesBeside(Definition code) {
    Map<String, List<List<Token>>> values = new HashMap<>();
    for (Definition other : declarations) {
      if (!other.isFunction() && !other.at().equals(code.at())) {
        values.computeIfAbsent(other.name(), name -> new ArrayList<>()).add(other.tokens());
      } else if (other.owner().endsWith(other.name())) {
        defaults(other.tokens())
            .forEach(
                one ->
                    values.computeIfAbsent(one.get(0).text(), name -> new ArrayList<>()).add(one));
      }
    }
    return values;
  }

  /** Each {@code name: Type = value} in a type's header. */
  private static List<List<Token>> defaults(List<Token> header) {
    List<List<Token>> found = new ArrayList<>();
    for (int name = 0; name + 1 < header.size(); name++) {
      if (header.get(name + 1).is(":")) {
        int end = name;
        while (end < header.size() && !header.get(end).is(",") && !header.get(end).is(")")) {
          end = Outline.after(header, end);
        }
        if (Token.texts(header.subList(name, end)).contains("=")) {
          found.add(header.subList(name, end));
        }
      }
    }
    return found;
  }

  /** The tokens as one text. Where Scala has no braces, the depth of each line is a part of it. */
  public String spell(List<Token> tokens) {
    List<Integer> depths = new ArrayList<>();
    StringBuilder spelled = new StringBuilder();
    boolean goesByIndent = dialect == Dialect.SCALA && hasBlockWithoutBraces(tokens);
    for (Token token : tokens) {
      if (goesByIndent && token.startsLine()) {
        depths.removeIf(column -> column >= token.column());
        depths.add(token.column());
        spelled.append('\n').append(depths.size()).append(' ');
      }
      // A semicolon before a statement is a line break in other words.
      spelled.append(token.is(";") ? "" : token.text() + " ");
    }
    return spelled.toString();
  }

  private static boolean hasBlockWithoutBraces(List<Token> tokens) {
    for (int at = 0; at + 1 < tokens.size(); at++) {
      if (tokens.get(at + 1).startsLine() && OPENS_BLOCK.contains(tokens.get(at).text())) {
        return true;
      }
    }
    return false;
  }

  public Dialect dialect() {
    return dialect;
  }
}
