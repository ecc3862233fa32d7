package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the token index asks for {@link ReentryDetector}. Each answer may only err towards yes. */
final class ReentryTokens {
  private static final WordQuestion RETRY = new WordQuestion(Names::speaksOfRetry);
  private static final WordQuestion FAILURE =
      new WordQuestion(
          word ->
              word.equals("catch")
                  || ReentryWords.handlesFailure(word)
                  || ReentryWords.handlesLostConnection(word)
                  || LoopWords.saysPassingFailure(word)
                  || ReentryWords.namesError(word)
                  || ReentryWords.requeues(word)
                  || Names.speaksOfRetry(word)
                  || LoopWords.saysOutcome(word)
                  || LoopWords.saysStatus(word)
                  || LoopWords.saysAttempt(word));

  private final JavaFile file;
  private final Tokens tokens;
  private final Map<Member, Edges> edges = new HashMap<>();

  /**
   * @param called the names of the methods that a member calls, or refers to, on its own object
   * @param declared those that it declares, in its anonymous classes too
   */
  private record Edges(Set<String> called, Set<String> declared, boolean handsOver) {}

  private ReentryTokens(JavaFile file) {
    this.file = file;
    this.tokens = file.tokens();
  }

  static ReentryTokens of(JavaFile file) {
    return file.remember(ReentryTokens.class, () -> new ReentryTokens(file));
  }

  /** The tokens of {@link AfterFailure}. */
  boolean mayFail(Member member) {
    return member.mayMention(FAILURE);
  }

  /** The tokens of {@link CountedFailure}. */
  boolean mayCountAndTest(Member member) {
    return member.mayMention(RETRY) && member.mayMention("if") && ordersAnything(member);
  }

  /** The tokens of {@link WayBack}. */
  boolean mayComeBack(Member member) {
    return (mayListen(member)
            && edgesOf(member).called().stream()
                .anyMatch(name -> !file.declaring(Member.Kind.METHOD, name).isEmpty()))
        || reaches(member, edgesOf(member).declared(), WayBack.MOST_HELPERS);
  }

  /**
   * The same for one call on the way from {@code origin}, so that its callee need not be parsed.
   */
  static boolean mayLeadBack(MethodCallExpr call, Node origin, int helpersLeft) {
    Member home = Member.of(origin);
    JavaFile file = home.file();
    if (file.parsedInFull() || file.workspace().isPresent() || mayListen(home)) {
      return true;
    }
    ReentryTokens index = of(file);
    String name = call.getNameAsString();
    Set<String> homes = index.edgesOf(home).declared();
    return homes.contains(name)
        || index.edgesOf(Member.of(call)).declared().contains(name)
        || (helpersLeft > 0 && index.anyReaches(name, homes, helpersLeft - 1));
  }

  private static boolean mayListen(Member member) {
    return ReentryWords.handlesFailure(member.name())
        || ReentryWords.handlesLostConnection(member.name());
  }

  /** The tokens of {@link SecondTry}: a catch block has a call that its try block has too. */
  boolean mayCallAgain(Member member) {
    for (int at = member.from(); at < member.to(); at++) {
      int open =
          !tokens.is(at, "try")
              ? Tokens.NONE
              : tokens.is(at + 1, "(") ? tokens.partner(at + 1) + 1 : at + 1;
      int close = open == Tokens.NONE ? Tokens.NONE : tokens.partner(open);
      for (int end = close; end != Tokens.NONE && tokens.is(end + 1, "catch"); ) {
        int handler = tokens.partner(end + 2) + 1;
        end = handler > end ? tokens.partner(handler) : Tokens.NONE;
        if (end > handler && !Collections.disjoint(callsIn(open, close), callsIn(handler, end))) {
          return true;
        }
      }
    }
    return false;
  }

  /** The text of each that may be an operation, from its name on. */
  private Set<String> callsIn(int from, int to) {
    Set<String> calls = new HashSet<>();
    for (int at = from; at < to; at++) {
      if (tokens.isName(at)
          && tokens.is(at + 1, "(")
          && !BoundWords.isChore(tokens.text(at))
          && !BoundWords.onlyLooks(tokens.text(at), tokens.is(at + 2, ")") ? 0 : 1)) {
        calls.add(
            IntStream.range(at, tokens.partner(at + 1))
                .mapToObj(tokens::text)
                .collect(Collectors.joining(" ")));
      }
    }
    return calls;
  }

  private boolean reaches(Member member, Set<String> homes, int helpersLeft) {
    Edges own = edgesOf(member);
    return own.handsOver()
        || !Collections.disjoint(own.called(), homes)
        || (helpersLeft > 0
            && own.called().stream().anyMatch(name -> anyReaches(name, homes, helpersLeft - 1)));
  }

  private boolean anyReaches(String helper, Set<String> homes, int helpersLeft) {
    for (Member member : file.declaring(Member.Kind.METHOD, helper)) {
      if (reaches(member, homes, helpersLeft)) {
        return true;
      }
    }
    return false;
  }

  private Edges edgesOf(Member member) {
    return edges.computeIfAbsent(member, this::read);
  }

  private Edges read(Member member) {
    Set<String> called = new HashSet<>();
    Set<String> declared = new HashSet<>();
    boolean handsOver = false;
    for (int at = member.from(); at < member.to(); at++) {
      if (tokens.isName(at) && tokens.is(at + 1, "(")) {
        String name = tokens.text(at);
        int after = tokens.partner(at + 1) + 1;
        if (tokens.is(after, "{") || tokens.is(after, "throws") || tokens.is(after, "[")) {
          declared.add(name);
        }
        if (!tokens.is(after, "{") && !tokens.is(after, "throws")) {
          if (!tokens.is(at - 1, ".") || tokens.is(at - 2, "this")) {
            called.add(name);
          }
          handsOver = handsOver || ReentryWords.mayHandOver(receiver(at), name);
        }
      }
    }
    return new Edges(called, declared, handsOver);
  }

  private String receiver(int method) {
    if (!tokens.is(method - 1, ".")) {
      return "";
    }
    return tokens.text(tokens.is(method - 2, ")") ? tokens.partner(method - 2) - 1 : method - 2);
  }

  private boolean ordersAnything(Member member) {
    return IntStream.range(member.from(), member.to())
        .anyMatch(
            at ->
                tokens.first(at) == '<'
                    || tokens.first(at) == '>'
                    || (tokens.isName(at)
                        && tokens.is(at + 1, "(")
                        && (BoundWords.order(tokens.text(at)) != 0)));
  }
}
