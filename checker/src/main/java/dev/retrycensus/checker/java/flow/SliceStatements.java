package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The statements that decide whether a {@link Repetition} has another round and how long it waits:
 * the marks, the waits, each way out and round, and every write to what these read. The operation
 * itself, logging and metrics are outside it.
 */
public final class SliceStatements {
  private static final int EFFECT_DEPTH = 2;

  private final Set<Node> marks;
  private final Set<Node> holdsMark = Syntax.identitySet();
  private final Set<Node> kept = Syntax.identitySet();
  private final Set<Variable> tracked = new HashSet<>();
  private final Set<String> trackedGetters = new HashSet<>();
  private final Set<Node> entered = Syntax.identitySet();

  /** The writes and calls that are not kept yet, and will be once what they change is tracked. */
  private final List<Expression> undecided = new ArrayList<>();

  private final @Nullable Node rootLoop;

  public SliceStatements(Repetition repetition, Slice slice) {
    marks = repetition.marks();
    rootLoop = repetition.loop() == null ? null : repetition.scope();
    for (Node mark : marks) {
      for (Node outer = mark; outer != null; outer = Syntax.parent(outer)) {
        holdsMark.add(outer);
      }
    }
    if (rootLoop != null) {
      entered.add(repetition.function());
    }
    add(repetition.scope());
    marks.forEach(mark -> Branches.function(mark).ifPresent(this::add));
    if (repetition.kind() == Repetition.Kind.UNSEEN
        && slice.waits().isEmpty()
        && !slice.isRepetition()) {
      // With no wait in sight, the delay is what its function finally makes of it.
      slice.steps().stream()
          .map(ValueFlow.Step::value)
          .filter(value -> Syntax.contains(repetition.function(), value))
          .forEach(this::keep);
    }
    settle();
  }

  /** Takes in a function that a run has come to. */
  public void enter(Node function) {
    if (!entered.contains(function)) {
      add(function);
      settle();
    }
  }

  public boolean keeps(Statement statement) {
    return kept.contains(statement);
  }

  /** Whether the code is, or stands directly in, a statement that is kept. */
  public boolean holds(Node code) {
    return kept.contains(
        code instanceof Statement
            ? code
            : Branches.enclosing(code, Statement.class::isInstance).orElse(code));
  }

  /** Whether a mark stands in or below the node. */
  public boolean leadsToSite(Node code) {
    return holdsMark.contains(code);
  }

  public Set<Node> marks() {
    return marks;
  }

  /** Whether the call does something that the slice depends on, beyond giving a result. */
  public boolean hasEffect(MethodCallExpr call) {
    return hasEffect(call, EFFECT_DEPTH);
  }

  /** Whether an argument of a call that is not followed still has to be worked out. */
  public boolean matters(Expression argument) {
    return holdsMark.contains(argument)
        || (!argument.isLambdaExpr()
            && (!Write.in(argument).isEmpty()
                || Counting.isNamed(argument)
                || Syntax.mentions(argument, Names::isClock)
                || Syntax.mentionsVariable(
                    argument,
                    variable ->
                        variable.kind() == Variable.Kind.LOCAL
                            && tracked.contains(variable)
                            && TypeNames.isAmount(variable.typeName()))));
  }

  private void add(Node scope) {
    if (!entered.add(scope)) {
      return;
    }
    for (Node node : Branches.within(scope, Node.class)) {
      boolean jumps =
          node instanceof ThrowStmt
              || node instanceof BreakStmt
              || node instanceof ContinueStmt
              || Branches.givesResult(node);
      if (jumps
          || (holdsMark.contains(node)
              && !(Code.isSame(node, scope) && Branches.isFunction(node)))) {
        keep(node);
      } else if (node instanceof MethodCallExpr || Write.at(node).isPresent()) {
        undecided.add((Expression) node);
      }
    }
  }

  private void settle() {
    for (int before = -1; before != tracked.size() + trackedGetters.size() + entered.size(); ) {
      before = tracked.size() + trackedGetters.size() + entered.size();
      List<Expression> open = List.copyOf(undecided);
      undecided.clear();
      for (Expression code : open) {
        if (writesTracked(code) || (code instanceof MethodCallExpr call && hasEffect(call))) {
          keep(code);
        } else {
          undecided.add(code);
        }
      }
    }
  }

  /** Keeps the statement around the node, and those around that. */
  private void keep(Node node) {
    for (Node outer = node;
        outer != null && (Code.isSame(outer, node) || !Branches.isFunction(outer));
        outer = Syntax.parent(outer)) {
      if (outer instanceof Statement statement) {
        if (!kept.add(statement)) {
          return;
        }
        // A run starts in its loop, so what leads there need not be decided.
        boolean leadsIn =
            rootLoop != null
                && !Code.isSame(statement, rootLoop)
                && Syntax.contains(statement, rootLoop);
        if (!leadsIn && !statement.isTryStmt() && !statement.isSynchronizedStmt()) {
          statement.getChildNodes().stream()
              .filter(
                  part ->
                      part instanceof Expression
                          && (!statement.isThrowStmt() || holdsMark.contains(part)))
              .forEach(this::need);
        }
      }
    }
  }

  private void need(Node code) {
    if (code instanceof LambdaExpr || code instanceof BodyDeclaration) {
      if (holdsMark.contains(code)) {
        add(code);
      }
    } else if (code instanceof MethodCallExpr call) {
      needCall(call);
    } else if (code instanceof SwitchExpr choice) {
      need(choice.getSelector());
      choice.getEntries().forEach(this::add);
    } else {
      if (code instanceof NameExpr || code instanceof FieldAccessExpr) {
        Optional.of((Expression) code)
            .filter(name -> !Syntax.isTypeName(name))
            .flatMap(Program::variable)
            .ifPresent(this::track);
      } else if (code instanceof VariableDeclarator) {
        track(Variable.declaredBy(code));
      }
      code.getChildNodes().forEach(this::need);
    }
  }

  private void needCall(MethodCallExpr call) {
    if (Calls.makesText(call) && !holdsMark.contains(call)) {
      Write.toAmountsIn(call).forEach(this::need);
      return;
    }
    call.getScope().ifPresent(this::need);
    List<CallableDeclaration<?>> helpers =
        Program.callees(call).stream()
            .filter(callee -> holdsMark.contains(callee) || Operations.isHelper(callee))
            .toList();
    boolean followed =
        !helpers.isEmpty()
            || holdsMark.contains(call)
            || !Operations.isOperation(call)
            || hasEffect(call);
    for (Expression argument : call.getArguments()) {
      if (followed || matters(argument)) {
        need(argument);
      }
    }
    helpers.forEach(this::add);
    Program.property(call)
        .ifPresentOrElse(this::track, () -> trackedGetters.add(call.getNameAsString()));
  }

  private void track(Variable variable) {
    if (!tracked.add(variable) || variable.kind() == Variable.Kind.FOREIGN) {
      return;
    }
    if (variable.kind() == Variable.Kind.LOCAL) {
      variable.declaration().ifPresent(this::keep);
    }
    // Before the loop, only writes matter. They stand in code that no scope covers.
    if (rootLoop != null
        && !variable.isFinalField()
        && Member.of(rootLoop).mayMention(variable.name())) {
      variable.writes().stream()
          .map(Write::code)
          .filter(
              write ->
                  Code.isSame(Member.of(write), Member.of(rootLoop))
                      && Syntax.begin(write).isBefore(Syntax.begin(rootLoop)))
          .forEach(this::keep);
    }
  }

  private boolean writesTracked(Node code) {
    return Write.at(code)
        .flatMap(Write::variable)
        .filter(tracked::contains)
        .filter(
            variable ->
                !(code instanceof MethodCallExpr) || TypeNames.holdsState(variable.typeName()))
        .isPresent();
  }

  private boolean hasEffect(MethodCallExpr call, int depth) {
    String name = call.getNameAsString();
    if (Calls.makesText(call)) {
      return false;
    }
    if (Operations.waits(call)
        || name.equals("interrupt")
        || trackedGetters.contains(Names.getterFor(name))
        || Operations.assertsCount(call)) {
      return true;
    }
    boolean onTracked =
        call.getScope()
            .filter(scope -> !Syntax.isTypeName(scope))
            .flatMap(Program::variable)
            .filter(tracked::contains)
            .isPresent();
    boolean own = call.getScope().filter(scope -> !scope.isThisExpr()).isEmpty();
    boolean mayGiveUp = Calls.mayGiveUp(call);
    if (depth == 0 || !(own || onTracked || mayGiveUp)) {
      return false;
    }
    List<CallableDeclaration<?>> callees = Program.callees(call);
    if (callees.stream().allMatch(callee -> Branches.body(callee).isEmpty())) {
      return Calls.asksPolicy(call)
          || (onTracked
              && !Names.getterFor(name).isEmpty()
              && call.getScope()
                  .flatMap(Program::typeOf)
                  .flatMap(type -> Program.field(type, Names.property(name)))
                  .filter(tracked::contains)
                  .isPresent());
    }
    return callees.stream()
        .filter(Operations::isSmall)
        .flatMap(callee -> Operations.effectsIn(callee).stream())
        .anyMatch(
            node ->
                writesTracked(node)
                    || (node instanceof ThrowStmt && mayGiveUp)
                    || (node instanceof MethodCallExpr inner && hasEffect(inner, depth - 1)));
  }
}
