package dev.retrycensus.checker.java.flow;

import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A generous estimate of {@link ValueFlow} from tokens alone, which says whether parsing can pay.
 * It takes a value to reach everything in its statement, and every statement that names what this
 * one assigns, returns or calls.
 */
public final class TokenFlow {
  /** A search for a recurrence that has been to this many statements and names assumes one. */
  private static final int PATIENCE = 200;

  private static final WordQuestion SAYS_TIME = evidenceOf(Timing.TIME);
  private static final WordQuestion SAYS_DELAY = evidenceOf(Timing.DELAY);
  private static final WordQuestion WAITS = new WordQuestion(Names::waits);
  private static final WordQuestion ITERATES = new WordQuestion(PassThroughCalls::iterates);
  private static final WordQuestion GIVES_RESULT =
      new WordQuestion(Words.set("return yield case default")::contains);

  private final JavaFile file;
  private final Tokens tokens;
  private final Timing wanted;
  private final WordQuestion evidence;
  private @Nullable Boolean hasEvidence;

  /** The tokens and names that the running search has been to, or an earlier one in vain. */
  private final BitSet visited = new BitSet();

  private final Set<String> followed = new HashSet<>();

  private record Place(Member member, int token) {
    TokenStatement statement() {
      return TokenStatement.around(member, token);
    }
  }

  private TokenFlow(JavaFile file, Timing wanted, WordQuestion evidence) {
    this.wanted = wanted;
    this.file = file;
    this.tokens = file.tokens();
    this.evidence = evidence;
  }

  /** Wants at least {@link Timing#TIME}. */
  public static TokenFlow toTime(JavaFile file) {
    return new TokenFlow(file, Timing.TIME, SAYS_TIME);
  }

  /** Wants at least {@link Timing#DELAY}. */
  public static TokenFlow toDelay(JavaFile file) {
    return new TokenFlow(file, Timing.DELAY, SAYS_DELAY);
  }

  private static WordQuestion evidenceOf(Timing wanted) {
    return new WordQuestion(
        word ->
            Character.isJavaIdentifierStart(word.codePointAt(0))
                && (Names.saysTiming(word, wanted) || Units.isConstant(word)));
  }

  /** False only if the value around this token certainly has less timing than is wanted. */
  public boolean mayBeTimed(Member member, int token) {
    if (hasEvidence == null) {
      hasEvidence = tokens.vocabulary().any(evidence) || tokens.vocabulary().any(WAITS);
    }
    return hasEvidence
        && !visited.get(token)
        && new Search(true).findsEvidence(new Place(member, token));
  }

  /** For an operator that may be timed: false only if its result certainly never comes back. */
  public boolean mayRecur(Member member, int operator) {
    return TokenStatement.assigns(tokens.text(operator))
        || member.mayMention(ITERATES)
        || new Search(false).returnsTo(new Place(member, operator));
  }

  private final class Search {
    private final boolean seeksEvidence;
    private final Deque<Place> pending = new ArrayDeque<>();
    private final List<Runnable> undo = new ArrayList<>();

    Search(boolean seeksEvidence) {
      this.seeksEvidence = seeksEvidence;
    }

    boolean findsEvidence(Place origin) {
      pending.add(origin);
      while (!pending.isEmpty()) {
        Place place = pending.remove();
        if (!visited.get(place.token()) && visitOnce(place.statement())) {
          undo.forEach(Runnable::run);
          return true;
        }
      }
      return false;
    }

    boolean returnsTo(Place origin) {
      visitOnce(origin.statement());
      boolean returns = false;
      while (!pending.isEmpty() && !returns) {
        Place place = pending.remove();
        TokenStatement statement = place.statement();
        boolean isRead = !tokens.is(place.token() + 1, "=");
        returns = (isRead && statement.contains(origin.token())) || undo.size() > PATIENCE;
        visitOnce(statement);
      }
      undo.forEach(Runnable::run);
      return returns;
    }

    private boolean isEvidence(int token) {
      return seeksEvidence
          && (tokens.isName(token, evidence)
              || (tokens.isName(token, WAITS)
                  && (tokens.is(token + 1, "(") || tokens.is(token - 1, "::"))));
    }

    /** A clock makes a delay only where it is added to, and a unit only in a call that blocks. */
    private boolean hasCompany(int token, TokenStatement statement) {
      String name = tokens.text(token);
      if (wanted == Timing.TIME || Names.timing(name).atLeast(wanted) || Names.waits(name)) {
        return true;
      }
      return statement.hasAny(
          Units.isConstant(name)
              ? PassThroughCalls::blocks
              : word -> word.equals("+") || word.startsWith("plus"));
    }

    private boolean visitOnce(TokenStatement statement) {
      int from = statement.from();
      if (visited.get(from)) {
        return false;
      }
      int to = statement.firstInnerStatement();
      visited.set(from, to);
      undo.add(() -> visited.clear(from, to));
      return visit(statement.member(), statement);
    }

    private boolean visit(Member member, TokenStatement statement) {
      boolean givesResult = statement.isInArray();
      for (int i = statement.from(); i < statement.to(); i++) {
        if (tokens.isName(i, GIVES_RESULT)) {
          givesResult = true;
        } else if ((isEvidence(i) && hasCompany(i, statement))
            || (tokens.isName(i) && name(member, i, tokens.text(i)))) {
          return true;
        }
      }
      return givesResult && result(member, statement);
    }

    private boolean name(Member member, int at, String name) {
      if (tokens.is(at + 1, "(") || tokens.is(at - 1, "new")) {
        follow(Names.getterFor(name), member);
        for (Member callee : file.declaring(name)) {
          if (parameters(callee, member)) {
            return true;
          }
        }
        return false;
      }
      int next = at + 1;
      while (tokens.is(next, "[") && tokens.partner(next) > next) {
        next = tokens.partner(next) + 1;
      }
      boolean stored =
          TokenStatement.assigns(tokens.text(next))
              || tokens.is(next, ":")
              || tokens.is(at - 1, "++")
              || (tokens.is(next, ".") && isStoreCall(next + 1));
      if (stored && (!tokens.is(next, "=") || TokenStatement.mayHoldAmount(tokens, at))) {
        follow(name, member);
      }
      return false;
    }

    /** {@code x.set(}, or {@code x.get().set(}. */
    private boolean isStoreCall(int method) {
      return PassThroughCalls.stores(tokens.text(method))
          || (tokens.is(method + 3, ".") && PassThroughCalls.stores(tokens.text(method + 4)));
    }

    private boolean parameters(Member callee, Member caller) {
      int open = callee.from();
      while (open < callee.to() && !(tokens.is(open - 1, callee.name()) && opensParameters(open))) {
        open++;
      }
      while (open < callee.to() && !tokens.is(open, "(")) {
        open++;
      }
      for (int i = open + 1; open < callee.to() && i < tokens.partner(open); i++) {
        if (tokens.isName(i) && !tokens.isName(i + 1)) {
          if (isEvidence(i)) {
            return true;
          }
          if (callee.kind() == Member.Kind.HEADER) {
            follow(tokens.text(i), caller);
          } else if (TokenStatement.mayHoldAmount(tokens, i)) {
            follow(tokens.text(i), callee);
          }
        }
      }
      return false;
    }

    private boolean opensParameters(int at) {
      return tokens.is(at, "(") || tokens.is(at, "<");
    }

    /** The value leaves through the lambdas, switches and methods around its statement. */
    private boolean result(Member member, TokenStatement statement) {
      for (int brace : statement.enclosingBraces()) {
        if (TokenStatement.mayOpenExpression(tokens, brace)) {
          pending.add(new Place(member, brace - 1));
        } else if (declaresTiming(TokenStatement.around(member, brace - 1), brace)) {
          return true;
        }
      }
      if (member.kind() == Member.Kind.METHOD
          && TokenStatement.mayHoldAmount(
              tokens, tokens.find(member.name(), member.from(), member.to()))) {
        follow(member.name(), member);
      }
      return seeksEvidence && Names.timing(member.type().name()) == Timing.DELAY;
    }

    /** Looks at a method's type and name, which come before its last parentheses. */
    private boolean declaresTiming(TokenStatement header, int brace) {
      int close = brace;
      while (close > header.from() && !tokens.is(close, ")")) {
        close--;
      }
      for (int i = header.from(); i < tokens.partner(close); i++) {
        if (isEvidence(i)) {
          return true;
        }
      }
      return false;
    }

    private void follow(String name, Member member) {
      if (name.isEmpty()) {
        return;
      }
      boolean fileWide = !file.declaring(name).isEmpty();
      String key = fileWide ? name : name + " " + member.from();
      if (!followed.add(key)) {
        return;
      }
      undo.add(() -> followed.remove(key));
      if (fileWide) {
        file.forEachMention(name, (user, token) -> pending.add(new Place(user, token)));
        return;
      }
      int at = tokens.find(name, member.from(), member.to());
      for (; at != Tokens.NONE; at = tokens.find(name, at + 1, member.to())) {
        pending.add(new Place(member, at));
      }
    }
  }
}
