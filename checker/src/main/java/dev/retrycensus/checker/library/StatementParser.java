package dev.retrycensus.checker.library;

import dev.retrycensus.checker.library.Formula.Assignment;
import dev.retrycensus.checker.library.Formula.Parameter;
import dev.retrycensus.checker.library.Formula.Reach;
import dev.retrycensus.checker.library.Formula.Release;
import dev.retrycensus.checker.library.Formula.Statement;
import dev.retrycensus.checker.library.Formula.WindowRule;
import dev.retrycensus.registry.Lifetime;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one line of a formula: {@code KEYWORD BODY [if CONDITION] [: TAIL]}. */
final class StatementParser {
  private static final Pattern SIGNATURE = Pattern.compile("([^\\s(]+)\\(([^)]*)\\)");
  private static final Pattern BETWEEN_ASSIGNMENTS = Pattern.compile(", (?=\\w+ = )");
  private static final String MORE = "...";

  private StatementParser() {}

  static List<? extends Statement> parse(String line) {
    String head = before(line, " : ");
    String tail = after(line, " : ");
    String body = after(before(head, " if "), " ");
    FormulaExpression condition =
        FormulaExpressionParser.parse(head.contains(" if ") ? after(head, " if ") : "1");
    List<String> words = List.of(body.split(" ", -1));
    return switch (before(head, " ")) {
      case "call" -> signatures(body).map(found -> signature(found, tail)).toList();
      case "key" -> signatures(body).map(found -> key(found, tail)).toList();
      case "falls-back" -> List.of(new Formula.Fallback(body));
      case "inherits" -> List.of(new Formula.Inheritance(words.get(0), words.get(2), words.get(4)));
      case "version" -> List.of(new Formula.Version(words.get(0), releases(body), tail));
      case "may-repeat" -> List.of(new Formula.MayRepeat());
      case "starts-at", "ends-at" ->
          signatures(body)
              .map(found -> new Formula.Boundary(signature(found, ""), head.startsWith("starts")))
              .toList();
      case "around" ->
          signatures(body).map(found -> new Formula.Around(signature(found, tail))).toList();
      case "looks-up" ->
          signatures(body)
              .map(
                  found ->
                      new Formula.LooksUp(
                          signature(found, ""), before(tail, " under "), after(tail, " under ")))
              .toList();
      case "mentions" -> List.of(new Formula.Mentions(body, Set.of(tail.split(" ", -1))));
      case "retries-on" ->
          signatures(body)
              .map(
                  found ->
                      new Formula.RetriesOn(
                          signature(found, ""),
                          tail.isEmpty() ? List.of() : List.of(tail.split(" ", -1))))
              .toList();
      case "retries-on-key" -> List.of(new Formula.RetriesOnKey(body));
      case "by-default-on" -> List.of(new Formula.RetriesByDefault(words, condition));
      case "immutable" -> List.of(new Formula.Immutable());
      case "default" -> assignments(body).map(one -> new Formula.Default(one, condition)).toList();
      case "let" -> assignments(body).map(one -> new Formula.Let(one, condition)).toList();
      case "off" -> assignments(body).map(one -> new Formula.Off(one, condition, tail)).toList();
      case "open" -> words.stream().map(one -> new Formula.Open(one, condition, tail)).toList();
      case "rejects" ->
          List.of(
              new Formula.Voids(
                  condition, "the library throws when it is given these values", false));
      case "unknown", "disabled" ->
          List.of(new Formula.Voids(condition, tail, head.startsWith("disabled")));
      case "base" ->
          List.of(
              new Formula.Base(
                  FormulaExpressionParser.parse(before(body, " then ")),
                  FormulaExpressionParser.parse(after(body, " then "))));
      case "wait" -> List.of(new Formula.Wait(FormulaExpressionParser.parse(body)));
      case "no-waits" -> List.of(new Formula.NoWaits(tail));
      case "overflows" -> List.of(new Formula.Overflow(condition));
      case "waits-first" -> List.of(new Formula.WaitsFirst());
      case "window" -> List.of(WindowRule.valueOf(constant(body)));
      case "lifetime" ->
          List.of(new Formula.Lives(Lifetime.valueOf(constant(body)), condition, tail));
      default -> throw new IllegalArgumentException("cannot read this line of a formula: " + line);
    };
  }

  private static Stream<MatchResult> signatures(String body) {
    return SIGNATURE.matcher(body).results();
  }

  private static Formula.Signature signature(MatchResult found, String tail) {
    String target = found.group(1);
    int dot = target.lastIndexOf('.');
    return new Formula.Signature(
        target.substring(0, Math.max(0, dot)),
        target.substring(dot + 1),
        Stream.of(found.group(2).split(", ", -1))
            .filter(text -> !text.isEmpty() && !text.equals(MORE))
            .map(StatementParser::parameter)
            .toList(),
        found.group(2).endsWith(MORE),
        tail.isEmpty() ? List.of() : assignments(tail).toList());
  }

  private static Formula.Key key(MatchResult found, String tail) {
    Reach reach = tail.isEmpty() ? Reach.ANY_LEVEL : Reach.valueOf(constant(tail));
    return new Formula.Key(found.group(1), parameter(found.group(2)), reach);
  }

  private static Parameter parameter(String text) {
    return new Parameter(before(text, ":"), after(text, ":"));
  }

  private static List<Release> releases(String body) {
    return Stream.of(after(body, " since ").split(", ", -1))
        .map(release -> new Release(before(release, " "), after(release, " ")))
        .toList();
  }

  private static Stream<Assignment> assignments(String text) {
    return BETWEEN_ASSIGNMENTS
        .splitAsStream(text)
        .map(
            one ->
                new Assignment(
                    before(one, " = "), FormulaExpressionParser.parse(after(one, " = "))));
  }

  private static String constant(String label) {
    return label.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  private static String before(String text, String mark) {
    return text.contains(mark) ? text.substring(0, text.indexOf(mark)) : text;
  }

  private static String after(String text, String mark) {
    return text.contains(mark) ? text.substring(text.indexOf(mark) + mark.length()) : "";
  }
}
