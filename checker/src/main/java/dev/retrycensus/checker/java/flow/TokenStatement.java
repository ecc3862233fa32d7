package dev.retrycensus.checker.java.flow;

import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The tokens of a simple statement, lambda bodies included, or of the head of a compound one.
 *
 * @param to the index after its last token
 */
record TokenStatement(Member member, int from, int to) {
  private static final Set<String> ASSIGNING =
      Set.of("=", "+=", "-=", "*=", "/=", "%=", "<<=", "&=", "|=", "^=", "++", "--");

  private static final WordQuestion AMOUNT_TYPE = new WordQuestion(TypeNames::suggestsAmount);
  private static final WordQuestion CLASS_OR_PRIMITIVE =
      new WordQuestion(
          word ->
              Character.isUpperCase(word.charAt(0))
                  || word.equals("boolean")
                  || word.equals("void"));

  static TokenStatement around(Member member, int token) {
    Tokens tokens = member.file().tokens();
    int from = token;
    while (from > member.from() && !endsStatement(tokens, from - 1)) {
      int opener = tokens.partner(from - 1);
      from = opener != Tokens.NONE && opener < from - 1 ? opener : from - 1;
    }
    int to = token;
    while (to < member.to() && !tokens.is(to, ";") && !tokens.is(to, "}")) {
      if (tokens.is(to, "{") && !isInExpression(tokens, to)) {
        break;
      }
      to = tokens.is(to, "{") ? Math.max(to, tokens.partner(to)) + 1 : to + 1;
    }
    return new TokenStatement(member, Math.max(from, member.from()), Math.min(to, member.to()));
  }

  /** Whether the type at this token may be constructed, or its constructor be referred to. */
  static boolean mayConstruct(Tokens tokens, int name) {
    return tokens.is(name + 1, "(") || tokens.is(name + 1, "<") || tokens.is(name + 1, "::");
  }

  /** Whether the method at this token may be referred to, or called with so many arguments. */
  static boolean mayCall(Tokens tokens, int name, int least, int most) {
    if (!tokens.is(name + 1, "(")) {
      return tokens.is(name - 1, "::") || tokens.is(name - 1, ">");
    }
    int close = tokens.partner(name + 1);
    if (tokens.is(close + 1, "{") || tokens.is(close + 1, "throws")) {
      return false;
    }
    int count = close == name + 2 ? 0 : 1;
    // A comma may also stand between type arguments.
    boolean isExact = close != Tokens.NONE;
    for (int at = name + 2; at < close; at = Math.max(at, tokens.partner(at)) + 1) {
      count += tokens.is(at, ",") ? 1 : 0;
      isExact &= !tokens.is(at, "<");
    }
    return !isExact || (count >= least && count <= most);
  }

  static boolean assigns(String operator) {
    return ASSIGNING.contains(operator);
  }

  /** Whether the variable at this token may be assigned, stepped, or told to step. */
  static boolean mayUpdate(Tokens tokens, int name) {
    int first = name;
    while (tokens.is(first - 1, ".")) {
      first -= 2;
    }
    return assigns(tokens.text(name + 1))
        || tokens.is(name + 1, "[")
        || (tokens.is(name + 1, ".") && PassThroughCalls.writes(tokens.text(name + 2)))
        || tokens.is(first - 1, "++")
        || tokens.is(first - 1, "--")
        || !tokens.isName(first);
  }

  /** False if the token declares a variable or method whose type can hold no amount. */
  static boolean mayHoldAmount(Tokens tokens, int name) {
    int at = name - 1;
    if (!tokens.isName(at, CLASS_OR_PRIMITIVE) && !tokens.is(at, ">")) {
      return true;
    }
    for (int depth = 0; at >= 0; at--) {
      depth += tokens.is(at, ">") ? 1 : tokens.is(at, "<") ? -1 : 0;
      if (tokens.isName(at, AMOUNT_TYPE)
          || !(tokens.isName(at) || "<>,.?[]".indexOf(tokens.first(at)) >= 0)) {
        return true;
      }
      if (depth == 0 && tokens.isName(at) && !tokens.is(at - 1, ".")) {
        return false;
      }
    }
    return true;
  }

  /** Whether the brace can open a lambda's body, a switch or an array's elements. */
  static boolean mayOpenExpression(Tokens tokens, int brace) {
    return tokens.is(brace - 1, "->")
        || opensArray(tokens, brace)
        || (tokens.is(brace - 1, ")") && tokens.is(tokens.partner(brace - 1) - 1, "switch"));
  }

  /** Where a lambda's body or an array's elements begin; the end if it has neither. */
  int firstInnerStatement() {
    Tokens tokens = member.file().tokens();
    int at = from;
    while (at < to && tokens.first(at) != '{') {
      at++;
    }
    return at;
  }

  boolean hasAny(Predicate<String> test) {
    Tokens tokens = member.file().tokens();
    return IntStream.range(from, to).anyMatch(at -> test.test(tokens.text(at)));
  }

  boolean contains(int token) {
    return from <= token && token < to;
  }

  boolean isInArray() {
    Tokens tokens = member.file().tokens();
    return tokens.is(to, "}") && tokens.is(from - 1, "{");
  }

  /** Innermost first. */
  List<Integer> enclosingBraces() {
    Tokens tokens = member.file().tokens();
    List<Integer> braces = new ArrayList<>();
    for (int at = from - 1; at >= member.from(); at--) {
      if (tokens.is(at, "}") && tokens.partner(at) != Tokens.NONE) {
        at = tokens.partner(at);
      } else if (tokens.is(at, "{") && at > member.from()) {
        braces.add(at);
      }
    }
    return braces;
  }

  private static boolean opensArray(Tokens tokens, int brace) {
    return "]=,({".indexOf(tokens.first(brace - 1)) >= 0;
  }

  private static boolean endsStatement(Tokens tokens, int at) {
    return switch (tokens.first(at)) {
      case ';', '{' -> true;
      case ')' -> tokens.is(tokens.partner(at) - 1, "for");
      case '}' -> !continuesExpression(tokens, at + 1);
      default -> false;
    };
  }

  private static boolean isInExpression(Tokens tokens, int brace) {
    return tokens.partner(brace) != Tokens.NONE
        && continuesExpression(tokens, tokens.partner(brace) + 1);
  }

  /** Whether the token, after a closing brace, cannot begin a statement. */
  private static boolean continuesExpression(Tokens tokens, int at) {
    return switch (tokens.text(at)) {
      case ")", ",", ".", ";", "*", "+", "-", "/", "<<", ":", "[" -> true;
      default -> false;
    };
  }
}
