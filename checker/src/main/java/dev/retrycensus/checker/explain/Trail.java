package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Conduits;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Writes;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The expressions that carry a site's value on to where it is waited for, here and in callers. */
final class Trail {
  private static final int MAX_STEPS = 400;

  /** The first words of methods whose result is their operand in another shape. */
  private static final Set<String> CONVERTS =
      Words.set(
          "to as of get value parse convert decode apply min max clamp next plus minus add multiply multiplied divided long int double or map flat filter if first find stream trim strip between update accumulate compute");

  private final Inquiry inquiry;
  private final List<Step> steps = new ArrayList<>();
  private final IdentityHashMap<Expression, Step> seen = new IdentityHashMap<>();
  private final List<Step> waits = new ArrayList<>();

  /**
   * One expression that carries the value.
   *
   * @param entry the call by which the value came into this method, if it came as an argument
   */
  record Step(Expression value, Route route, @Nullable Step entry) {
    Step to(Expression next) {
      return new Step(next, route, entry);
    }
  }

  Trail(Expression origin, Inquiry inquiry) {
    this.inquiry = inquiry;
    reach(new Step(origin, Route.HERE, null));
    Writes.target(origin).ifPresent(target -> store(target, origin, steps.get(0)));
    for (int i = 0; i < steps.size() && i < MAX_STEPS; i++) {
      leave(steps.get(i));
    }
  }

  List<Step> steps() {
    return steps;
  }

  /** The calls that wait for the value. */
  List<Step> waits() {
    return waits;
  }

  boolean carries(Expression expression) {
    return seen.containsKey(expression);
  }

  private void reach(Step step) {
    if (seen.putIfAbsent(step.value(), step) == null) {
      steps.add(step);
    }
  }

  private void leave(Step step) {
    Expression value = step.value();
    Node parent = Syntax.parent(value);
    if (parent instanceof AssignExpr assignment) {
      if (Code.isSame(assignment.getValue(), value)) {
        store(assignment.getTarget(), assignment, step);
        reach(step.to(assignment));
      }
    } else if (parent instanceof VariableDeclarator declarator) {
      mentions(Variable.declaredBy(declarator), value, step);
    } else if (parent instanceof MethodCallExpr call) {
      intoCall(call, step);
    } else if (parent instanceof ObjectCreationExpr creation) {
      if (Calls.calledName(creation).matches("Atomic.*|Date|Big(Integer|Decimal)")) {
        reach(step.to(creation));
      } else if (!Calls.calledName(creation).matches(".*(Exception|Error)")
          || Syntax.mentions(value, name -> Names.timing(name) != Timing.NONE)) {
        use("is handed to new " + Calls.calledName(creation), creation, step);
      }
    } else if (parent instanceof Expression outer) {
      if (passes(outer, value)) {
        reach(step.to(outer));
      }
    } else if (parent instanceof ReturnStmt
        || (parent != null && Syntax.parent(parent) instanceof LambdaExpr)) {
      outOf(parent, step);
    } else if (parent != null
        && (parent instanceof YieldStmt || Syntax.parent(parent) instanceof SwitchEntry)) {
      Branches.enclosing(parent, SwitchExpr.class::isInstance)
          .ifPresent(choice -> reach(step.to((Expression) choice)));
    }
  }

  private static boolean passes(Expression outer, Expression inner) {
    if (outer instanceof BinaryExpr binary) {
      String operator = binary.getOperator().asString();
      return (operator.matches("[+*]|<<") && !Updates.isText(binary))
          || (operator.matches("[-/]|>>>?") && Code.isSame(binary.getLeft(), inner));
    }
    return outer instanceof ConditionalExpr choice
        ? !Code.isSame(choice.getCondition(), inner)
        : outer.isEnclosedExpr() || outer.isCastExpr();
  }

  private void intoCall(MethodCallExpr call, Step step) {
    String name = call.getNameAsString();
    int index = Syntax.argumentIndex(call, step.value());
    if (Calls.makesText(call)
        || name.matches("compare(To)?|equals|matches|(is|has|contains)([A-Z].*)?")) {
      return;
    }
    boolean converts =
        CONVERTS.contains(Words.of(name).first())
            || Names.timing(name) != Timing.NONE
            || Names.isRandom(name);
    noteFormat(call, step);
    if (index < 0) {
      if (!converts) {
        return;
      }
      for (Expression argument : call.getArguments()) {
        if (argument instanceof LambdaExpr lambda && lambda.getParameters().size() == 1) {
          Variable.declaredBy(lambda.getParameter(0))
              .mentions()
              .forEach(use -> reach(step.to(use)));
        }
      }
    } else if (Conduits.stores(name) && call.getScope().isPresent()) {
      store(call.getScope().get(), call, step);
    } else {
      boolean followed = intoHelper(call, index, step);
      if (Names.waits(name) && !step.value().isLambdaExpr() && !(followed && isUsed(call))) {
        waits.add(step.to(call));
        use("is waited for", call, step);
        return;
      }
      if (!isUsed(call)
          || !Conduits.getterFor(name).isEmpty()
          || !(converts
              || followed
              || call.getScope().filter(scope -> !Syntax.isTypeName(scope)).isEmpty())) {
        use("is handed to " + name, call, step);
        return;
      }
    }
    reach(step.to(call));
  }

  /** Which forms of Retry-After a read accepts shows in how it parses the text. */
  private void noteFormat(MethodCallExpr call, Step step) {
    String name = call.getNameAsString();
    if (name.matches("parse(Long|Int|Double)")) {
      use("is parsed as a number", call, step);
    } else if (name.matches("parse(.*Date.*)?")) {
      use("is parsed as a date", call, step);
    }
  }

  private static boolean isUsed(MethodCallExpr call) {
    return !(Syntax.parent(call) instanceof ExpressionStmt statement)
        || Syntax.parent(statement) instanceof LambdaExpr;
  }

  /** Into a method of its own class or a static one, which may hold the clamp or the wait. */
  private boolean intoHelper(MethodCallExpr call, int index, Step step) {
    boolean own = call.getScope().filter(s -> !s.isThisExpr() && !Syntax.isTypeName(s)).isEmpty();
    Step entry = step.entry();
    if (!own || (entry != null && entry.entry() != null)) {
      return false;
    }
    List<CallableDeclaration<?>> callees = inquiry.declarations().callees(call);
    for (CallableDeclaration<?> callee : callees) {
      for (Expression use : Variable.declaredBy(callee.getParameter(index)).mentions()) {
        reach(new Step(use, step.route(), step.to(call)));
      }
    }
    return !callees.isEmpty();
  }

  private void outOf(Node exit, Step step) {
    Node function = Branches.function(exit).orElse(null);
    if (function instanceof LambdaExpr lambda) {
      reach(step.to(lambda));
      if (Syntax.parent(lambda) instanceof MethodCallExpr call
          && Conduits.stores(call.getNameAsString())) {
        lambda
            .getParameters()
            .forEach(
                own -> Variable.declaredBy(own).mentions().forEach(use -> reach(step.to(use))));
      }
    } else if (function instanceof MethodDeclaration method && step.entry() == null) {
      if (step.route().hops() == 0) {
        use("is returned by " + method.getName(), exit, step);
      }
      inquiry.forEachCaller(
          exit, step.route(), (call, route) -> reach(new Step((Expression) call, route, null)));
    }
  }

  private void store(Expression target, Expression write, Step step) {
    Variable.of(Syntax.holder(target))
        .ifPresent(
            variable -> {
              if (variable.outlivesCall()) {
                use("is kept in " + variable.name(), write, step);
              }
              mentions(variable, write, step);
            });
  }

  private void mentions(Variable variable, Expression write, Step step) {
    for (Expression mention : variable.mentions()) {
      boolean overwritten =
          Syntax.parent(mention) instanceof AssignExpr assignment
              && Code.isSame(assignment.getTarget(), mention);
      if (!overwritten
          && (variable.outlivesCall()
              || (Updates.mayReadAfter(mention, write, variable) && !excludes(write, mention)))) {
        reach(step.to(mention));
      }
    }
  }

  /** Whether the two stand in different arms of one if or switch. */
  private static boolean excludes(Node one, Node other) {
    Node fork = Branches.enclosing(one, outer -> Syntax.contains(outer, other)).orElse(null);
    return fork instanceof SwitchNode
        || (fork instanceof IfStmt choice
            && !Syntax.contains(choice.getCondition(), one)
            && !Syntax.contains(choice.getCondition(), other)
            && Branches.enclosing(choice, Syntax::isLoop).isEmpty());
  }

  private void use(String what, Node code, Step step) {
    Step entry = step.entry();
    if (entry != null
        && waits.stream().anyMatch(wait -> Code.isSame(wait.value(), entry.value()))) {
      return;
    }
    String doubt = step.route().byNameAlone() ? Route.DOUBT : "";
    inquiry.note(Topic.USE, what + doubt, code);
  }
}
