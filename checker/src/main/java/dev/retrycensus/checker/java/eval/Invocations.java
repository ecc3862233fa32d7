package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.java.eval.Value.Gap;
import dev.retrycensus.checker.java.eval.Value.Origin;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Evaluates calls and constructions: clamps, arithmetic, atomics, helpers and waits. */
final class Invocations {
  private static final int MAX_DEPTH = 4;

  private final Attempt attempt;
  private final Frame frame;
  private final Evaluator evaluator;

  Invocations(Attempt attempt, Frame frame, Evaluator evaluator) {
    this.attempt = attempt;
    this.frame = frame;
    this.evaluator = evaluator;
  }

  Value evaluate(Expression expression) {
    if (expression instanceof ObjectCreationExpr creation) {
      boolean atomic = Calls.calledName(creation).startsWith("Atomic");
      if (atomic && creation.getArguments().size() <= 1) {
        return creation.getArguments().getFirst().map(evaluator::evaluate).orElse(Value.of(0));
      }
      return opaque(creation, creation.getArguments());
    }
    MethodCallExpr call = expression.asMethodCallExpr();
    Value own = frame.get(Frame.key(call));
    if (own != null) {
      return own;
    }
    if (Calls.makesText(call) && !frame.holdsSite(call)) {
      return Value.unknown(call);
    }
    return attempt
        .operands()
        .assumed(call)
        .or(() -> new Extremes(attempt, evaluator).clamp(call))
        .or(() -> draw(call))
        .or(() -> onHolder(call))
        .or(() -> waiting(call))
        .or(() -> helper(call))
        .or(() -> pure(call))
        .orElseGet(() -> opaque(call, Syntax.operands(call)));
  }

  /** Where the draw is the delay, its upper limit stands for it. Any other draw is a jitter. */
  private Optional<Value> draw(MethodCallExpr call) {
    if (!call.getNameAsString().matches("next(Int|Long|Double|Float|Gaussian)|random")) {
      return Optional.empty();
    }
    Value random = Value.unknown(Gap.Kind.RANDOM, Code.text(call));
    boolean jitter =
        Syntax.parent(Syntax.dressed(call)) instanceof BinaryExpr sum
            && sum.getOperator().asString().matches("[-+]");
    if (call.getArguments().isEmpty() || (!frame.holdsSite(call) && jitter)) {
      return Optional.of(random);
    }
    Value limit = evaluator.evaluate(call.getArguments().getLast().orElseThrow());
    boolean named =
        Names.isRandom(Write.variableOf(Syntax.largestAround(call)).map(Variable::name).orElse(""))
            || Branches.enclosing(
                    call,
                    outer -> Names.isRandom(Write.variableOf(outer).map(Variable::name).orElse("")))
                .isPresent();
    if (!frame.holdsSite(call) && (named || !(limit.isDelay() || frame.isChosen()))) {
      return Optional.of(random);
    }
    attempt.note(Code.text(call) + " is random; its upper limit stands for it");
    return Optional.of(limit);
  }

  /** The methods of an atomic and of a table. */
  private Optional<Value> onHolder(MethodCallExpr call) {
    String name = call.getNameAsString();
    Expression holder = call.getScope().orElse(null);
    if (holder == null
        || Syntax.isTypeName(holder)
        || Program.variable(holder).isEmpty()
        || !(name.matches("get|size") || Write.at(call).map(Write::target).isPresent())) {
      return Optional.empty();
    }
    Value old = evaluator.evaluate(holder);
    Expression last = call.getArguments().getLast().orElse(null);
    if (old.content() instanceof List<?> table) {
      return Optional.of(
          last == null
              ? Value.of(table.size())
              : evaluator.element(call, old, evaluator.evaluate(last)));
    }
    if (last == null) {
      Value step =
          Value.of(name.startsWith("increment") ? 1 : name.startsWith("decrement") ? -1 : 0);
      boolean steps = name.endsWith("AndGet");
      return name.equals("size")
          ? Optional.empty()
          : Optional.of(steps ? evaluator.operate(call, BinaryExpr.Operator.PLUS, old, step) : old);
    }
    if (!name.matches("set|lazySet|addAndGet|getAndAdd|getAndSet")) {
      return Optional.empty();
    }
    Value value = evaluator.evaluate(last);
    if (Words.of(name).has("add")) {
      value = evaluator.operate(call, BinaryExpr.Operator.PLUS, old, value);
    }
    Value stored = evaluator.store(holder, value);
    return Optional.of(name.startsWith("getAnd") ? old : stored);
  }

  /** A call that waits for its argument, or adds it to the present. */
  private Optional<Value> waiting(MethodCallExpr call) {
    String name = call.getNameAsString();
    boolean due =
        name.startsWith("plus")
            && call.getScope().filter(s -> Syntax.mentions(s, Names::isClock)).isPresent();
    if (frame.depth() > 0
        || !(due || Names.waits(name))
        || (isUsed(call) && !due && hasBody(call))) {
      return Optional.empty();
    }
    for (int i = 0; i < call.getArguments().size(); i++) {
      Expression argument = call.getArgument(i);
      if (!argument.isLambdaExpr() && frame.isTouchedBy(argument)) {
        Value value = evaluator.evaluate(argument);
        if (value.isDelay() && !value.lacks(Gap.Kind.CODE)) {
          attempt.settle(value.in(CallUnits.ofWait(call, i, attempt.operands())));
        } else if (frame.isSite(call) && value.varies()) {
          attempt.settle(value.with(Origin.DELAY).in(CallUnits.ofArgument(call, i)));
        }
      }
    }
    return Optional.of(Value.unknown(call));
  }

  private static boolean isUsed(MethodCallExpr call) {
    return !(Syntax.parent(call) instanceof ExpressionStmt);
  }

  private boolean hasBody(MethodCallExpr call) {
    return declaration(call).isPresent();
  }

  /** Only a method that no subclass or other object's state can be behind: its own, or a static. */
  private Optional<MethodDeclaration> declaration(MethodCallExpr call) {
    if (call.getScope()
        .filter(scope -> !scope.isThisExpr() && !Syntax.isTypeName(scope))
        .isPresent()) {
      return Optional.empty();
    }
    List<CallableDeclaration<?>> callees = attempt.operands().callees(call);
    return callees.size() == 1
        ? callees.get(0).toMethodDeclaration().filter(method -> method.getBody().isPresent())
        : Optional.empty();
  }

  private Optional<Value> helper(MethodCallExpr call) {
    Optional<MethodDeclaration> found =
        isUsed(call) && frame.depth() < MAX_DEPTH ? declaration(call) : Optional.empty();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    MethodDeclaration method = found.get();
    Frame callee = new Frame(null, frame.depth() + 1);
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < call.getArguments().size(); i++) {
      Parameter parameter = method.getParameter(i);
      Value value = evaluator.evaluate(call.getArgument(i));
      arguments.add(value);
      callee.put(
          parameter.getNameAsString(), evaluator.convert(value, parameter.getTypeAsString()));
    }
    new Statements(attempt, callee).run(method.getBody().orElseThrow());
    Value result = callee.result().orElseGet(() -> Value.unknown(call));
    if (!result.isKnown() && arguments.stream().noneMatch(Value::varies)) {
      return Optional.of(result.lacks(Gap.Kind.RANDOM) ? result : attempt.operands().of(call));
    }
    Value typed = evaluator.convert(result, method.getTypeAsString());
    return Optional.of(typed.in(Units.inName(method.getNameAsString())));
  }

  private Optional<Value> pure(MethodCallExpr call) {
    if (!Jdk.isPure(call)) {
      return Optional.empty();
    }
    List<Value> operands = Jdk.operands(call).stream().map(evaluator::evaluate).toList();
    if (call.getNameAsString().equals("pow")
        && operands
            .get(operands.size() - 1)
            .amount()
            .filter(n -> n.doubleValue() < 0)
            .isPresent()) {
      attempt.sawNegativeExponent();
    }
    Object result = Jdk.call(call, operands, evaluator.wraps(operands));
    if (result == null && call.getNameAsString().startsWith("get")) {
      return Optional.empty();
    }
    if (result == null && operands.size() == 2 && call.getNameAsString().startsWith("plus")) {
      return Optional.of(
          evaluator.operate(call, BinaryExpr.Operator.PLUS, operands.get(0), operands.get(1)));
    }
    Value value = result == null ? Evaluator.unknown(call, operands) : Value.from(result, operands);
    boolean rounds = call.getNameAsString().matches("round|floor|ceil|toIntExact|\\w+Value");
    return Optional.of(
        value.in(rounds ? operands.get(0).unit() : Units.inName(call.getNameAsString())));
  }

  /** Nothing is known of the result. A delay that is handed to it has been worked out that far. */
  private Value opaque(Expression call, List<Expression> operands) {
    List<Value> causes = new ArrayList<>();
    for (Expression operand : operands) {
      Value value =
          !operand.isLambdaExpr() && frame.isTouchedBy(operand)
              ? evaluator.evaluate(operand)
              : null;
      if (value != null && value.varies()) {
        causes.add(value);
      }
      if (value != null && value.isDelay() && frame.depth() == 0 && frame.holdsSite(operand)) {
        boolean named = call instanceof MethodCallExpr && !value.lacks(Gap.Kind.CODE);
        attempt.reach(named ? value.in(Units.inName(Calls.calledName(call))) : value);
      } else if (value != null
          && value.isDelay()
          && value.isKnown()
          && frame.depth() == 0
          && isReturned(call)) {
        attempt.reach(value);
      }
    }
    boolean mayClamp =
        call instanceof MethodCallExpr method
            && isUsed(method)
            && !method.getNameAsString().matches("(of|set|with|just|valueOf).*");
    if (mayClamp
        && !attempt.isSettled()
        && causes.stream().anyMatch(cause -> cause.isDelay() && cause.isKnown())) {
      attempt.leaveOut(call, Value.unknown(Gap.Kind.CODE, "that method"));
    }
    if (causes.isEmpty() && call.isMethodCallExpr()) {
      return attempt.operands().of(call);
    }
    causes.add(
        Names.isRandom(Calls.calledName(call))
            ? Value.unknown(Gap.Kind.RANDOM, "")
            : Value.unknown(call));
    return Value.from(null, causes);
  }

  private static boolean isReturned(Expression call) {
    return Syntax.parent(call) instanceof ReturnStmt;
  }
}
