package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.ControlFlow;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Results;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Answers what the code does not decide: by the plan, or else with the way that leads on to the
 * site.
 */
final class Choices {
  private final Run run;
  private final IdentityHashMap<Node, Integer> positions = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Boolean> likeliest = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Integer> contexts = new IdentityHashMap<>();

  /** A test that let an earlier round through and stops this one is a limit, and no setting. */
  private final Set<Node> ledOn = Syntax.identitySet();

  private final Map<Variable, Answer> answers = new HashMap<>();
  private int asked;

  private record Answer(Expression atom, boolean truth, long round) {}

  Choices(Run run) {
    this.run = run;
  }

  /** How many times the code has left something open. */
  int asked() {
    return asked;
  }

  /** The same in every round. */
  int among(Node at, int options, Value question) {
    asked++;
    List<Trace.Choice> made = run.trace.choices;
    Integer position = positions.putIfAbsent(at, made.size());
    long round = position == null ? run.trace.roundCount() : made.get(position).round();
    Trace.Choice choice =
        new Trace.Choice(
            at, Math.min(run.plan.optionAt(at), options - 1), options, question, round);
    if (position == null) {
      made.add(choice);
    } else if (question.moves()) {
      // Only a later round shows that a count is one.
      made.set(position, choice);
    }
    Value.Origin origin = question.origin();
    if (question.has(Trait.OUTCOME) && origin != null && origin.code() != null) {
      run.trace.answers.computeIfAbsent(at, key -> Syntax.identitySet()).add(origin.code());
    }
    return (run.plan.has(Plan.Option.ALTERNATE) && run.trace.roundCount() % 2 == 0)
        ? 0
        : choice.option();
  }

  /** The value of a condition that has no {@code &&}, {@code ||} or {@code !} in it. */
  boolean decide(Expression atom, Value value) {
    Boolean forced = run.plan.forcedAt(atom);
    if (forced != null) {
      return forced;
    }
    if (!(value.content() instanceof Boolean truth)) {
      return choose(atom, value);
    }
    if (run.plan.has(Plan.Option.STEER)
        && !value.moves()
        && picksSiteBranch(atom)
        && !ledOn.contains(atom)) {
      if (truth != leadsOn(atom)) {
        assume(Term.spell(atom, !truth), atom);
        return !truth;
      }
      ledOn.add(atom);
    }
    run.trace.went(atom, truth);
    run.trace.lastTest = value.moves() ? atom : run.trace.lastTest;
    return truth;
  }

  /** The same test of a local has the same answer until the local is written, or the round ends. */
  private boolean choose(Expression atom, Value value) {
    Variable local =
        atom instanceof BinaryExpr test && test.getRight().isNullLiteralExpr()
            ? Program.variable(test.getLeft()).filter(one -> !one.outlivesCall()).orElse(null)
            : null;
    Answer earlier = local == null ? null : answers.get(local);
    if (earlier != null
        && earlier.round() == run.trace.roundCount()
        && !Code.isSame(earlier.atom(), atom)
        && earlier.atom().equals(atom)) {
      return earlier.truth();
    }
    boolean truth =
        likeliest.computeIfAbsent(atom, key -> leadsOn(atom)) == (among(atom, 2, value) == 0);
    if (local != null) {
      answers.put(local, new Answer(atom, truth, run.trace.roundCount()));
    }
    return truth;
  }

  void forget(Variable written) {
    answers.remove(written);
  }

  /** Notes that the figures hold only for another setting than the tree's. */
  void assume(String condition, Node at) {
    Value.Origin place = Value.Origin.at(at, "");
    run.trace.inputs.putIfAbsent(
        condition, Schedule.Input.assumedBranch(condition, place.path(), place.line()));
  }

  /**
   * Which of several callers, constructions or profiles to take a setting from; the same throughout
   * a run.
   */
  <T> T context(Node at, List<T> options, Function<T, String> name) {
    if (options.size() == 1) {
      return options.get(0);
    }
    List<Trace.Choice> before = run.trace.contexts;
    Integer index = contexts.get(at);
    if (index == null) {
      index =
          before.size() < run.plan.contexts().size()
              ? Math.min(run.plan.contexts().get(before.size()), options.size() - 1)
              : 0;
      contexts.put(at, index);
      before.add(new Trace.Choice(at, index, options.size(), Value.UNKNOWN, 0));
      run.trace.contextNames.add(name.apply(options.get(index)));
    }
    return options.get(Math.min(index, options.size() - 1));
  }

  /** Whether the code, or what can follow it in its function, holds a mark. */
  boolean reachesMark(Node code) {
    ControlFlow flow = ControlFlow.around(code);
    return run.slice.leadsToSite(code)
        || marksBeside(code).stream().anyMatch(mark -> flow.leads(code, mark, null));
  }

  /** A test of a kind or a switch, and not of an amount, of which one way holds the site. */
  private boolean picksSiteBranch(Expression atom) {
    return !(atom instanceof BinaryExpr test
            && (Term.isOrder(test) || Program.number(test.getRight()).isPresent()))
        && Syntax.parent(wholeCondition(atom)) instanceof IfStmt choice
        && run.slice.leadsToSite(choice);
  }

  private boolean leadsOn(Expression atom) {
    boolean negated = false;
    Expression whole = wholeCondition(atom);
    for (Node part = atom; !Code.isSame(part, whole); part = part.getParentNode().orElseThrow()) {
      negated ^= Syntax.parent(part) instanceof UnaryExpr;
    }
    return negated != wanted(whole);
  }

  private boolean wanted(Expression condition) {
    Node user = condition.getParentNode().orElseThrow();
    if (user instanceof ConditionalExpr choice) {
      return run.slice.leadsToSite(choice.getThenExpr())
          || (!run.slice.leadsToSite(choice.getElseExpr())
              && Results.givesUp(choice.getElseExpr()));
    }
    if (Syntax.isLoop(user)) {
      return run.slice.leadsToSite(user);
    }
    if (user instanceof IfStmt choice) {
      int yes = promise(choice, true);
      int no = promise(choice, false);
      // A branch that counts is what a failure takes.
      return yes == no ? Write.in(choice.getThenStmt()).stream().anyMatch(Write::isStep) : yes > no;
    }
    // A flag, an answer or an assertion: true if its name says that there is to be another attempt.
    return user instanceof MethodCallExpr
        || Names.speaksOfRetry(
            Write.variableOf(user).map(Variable::name).orElseGet(() -> Member.of(user).name()));
  }

  /** How directly a branch leads to the site, to another round, or at least not out. */
  private int promise(IfStmt choice, boolean value) {
    Statement branch = value ? choice.getThenStmt() : choice.getElseStmt().orElse(null);
    if (branch != null && run.slice.leadsToSite(branch)) {
      return 4;
    }
    ControlFlow flow = ControlFlow.around(choice);
    Loop loop = run.subject.repetition().loop();
    boolean goesRound =
        loop == null
            || !Syntax.contains(loop.statement(), choice)
            || flow.goesRound(choice.getCondition(), value, loop);
    boolean skips =
        branch != null && (Branches.leaves(branch) || Branches.last(branch).isContinueStmt());
    boolean reaches =
        goesRound
            && marksBeside(choice).stream()
                .anyMatch(mark -> flow.leads(choice.getCondition(), value, mark));
    boolean throwsUp = branch != null && Branches.last(branch).isThrowStmt();
    return (reaches ? 2 : 0) + (goesRound && !throwsUp && !(reaches && skips) ? 1 : 0);
  }

  private List<Node> marksBeside(Node code) {
    Node function = Branches.function(code).orElseGet(code::findRootNode);
    return run.slice.marks().stream().filter(mark -> Syntax.contains(function, mark)).toList();
  }

  private static Expression wholeCondition(Expression atom) {
    Expression whole = atom;
    while (Syntax.parent(whole) instanceof Expression outer && Expressions.isConnective(outer)) {
      whole = outer;
    }
    return whole;
  }
}
