package dev.retrycensus.checker.java.detect;

import com.github.javaparser.Position;
import com.github.javaparser.Range;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.checker.unread.Definition;
import dev.retrycensus.checker.unread.Token;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A match without its syntax tree, so that a pass over the tree keeps none alive. */
public record Candidate(
    String path,
    String symbol,
    int line,
    int column,
    Extent extent,
    Form form,
    String expression,
    String hash,
    boolean likelyRetry,
    @Nullable Rule setAsideBy) {
  private static final int LONGEST_EXPRESSION = 240;

  /** Lines and columns count from 1, and the end is the last character. */
  public record Extent(int line, int column, int endLine, int endColumn) {}

  public static Candidate of(Match match) {
    Member member = Member.of(match.construct());
    Range range = match.extent();
    return new Candidate(
        member.file().path(),
        member.symbolAt(match.construct()),
        match.at().line,
        match.at().column,
        new Extent(range.begin.line, range.begin.column, range.end.line, range.end.column),
        match.form(),
        shown(match.code()),
        match.isSite() ? hash(match.form(), Code.tokens(match.code())) : "",
        match.likelyRetry(),
        match.setAsideBy());
  }

  public Construct construct() {
    return new Construct(path, symbol, line, column, form, likelyRetry);
  }

  public static Candidate unparsed(Member member) {
    List<String> tokens = Code.tokens(member.text());
    return onOneLine(
        member.file().path(),
        member.symbol(),
        member.begin(),
        Form.UNPARSED,
        member.text(),
        tokens);
  }

  public static Candidate unparsedConfig(String path, SourceText text, String fault) {
    List<String> lines =
        text.toString()
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .toList();
    String shown = fault + ": " + String.join(" ", lines);
    return onOneLine(path, "", Position.HOME, Form.UNPARSED, shown, lines);
  }

  /**
   * The id covers the name and the parameters, so an edit of the body is a change and no new site.
   */
  public static Candidate unread(String path, Definition code) {
    Token first = code.tokens().get(0);
    Token last = code.tokens().get(code.tokens().size() - 1);
    return new Candidate(
        path,
        code.symbol(),
        code.at().line(),
        code.at().column(),
        new Extent(
            first.line(), first.column(), last.line(), last.column() + last.text().length() - 1),
        Form.UNREAD,
        shown(code.heading()),
        hash(Form.UNREAD, Token.texts(code.head())),
        true,
        null);
  }

  /** The settings of one policy. */
  public static Candidate of(String path, Form form, List<Setting> settings) {
    Setting first = settings.get(0);
    List<String> pairs = settings.stream().map(Candidate::pair).sorted().toList();
    Position at = new Position(first.line(), first.column());
    String symbol = first.parent().replace('#', '_');
    return onOneLine(path, symbol, at, form, String.join(", ", pairs), pairs);
  }

  /** Config readers take {@code True} for {@code true}, so the id does too. */
  private static String pair(Setting setting) {
    return setting.key()
        + "="
        + (setting.value().equalsIgnoreCase("true") ? "true" : setting.value());
  }

  private static Candidate onOneLine(
      String path, String symbol, Position at, Form form, String code, List<String> tokens) {
    Extent extent = new Extent(at.line, at.column, at.line, at.column);
    return new Candidate(
        path,
        symbol,
        at.line,
        at.column,
        extent,
        form,
        shown(code),
        hash(form, tokens),
        form != Form.UNPARSED,
        null);
  }

  /**
   * Ids are stored data: the first four bytes of SHA-256 over the family and the tokens, each ended
   * by a NUL. With the family in it, switching one family on cannot make twins of another's sites.
   */
  public static String hash(Form form, List<String> tokens) {
    StringBuilder text = new StringBuilder(form.family().label()).append('\0');
    tokens.forEach(token -> text.append(token).append('\0'));
    return HexFormat.of().formatHex(Digest.bytes(text.toString()), 0, 4);
  }

  private static String shown(String code) {
    String line = code.lines().map(String::strip).collect(Collectors.joining(" "));
    return line.codePointCount(0, line.length()) <= LONGEST_EXPRESSION
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_EXPRESSION - 3)) + "...";
  }
}
