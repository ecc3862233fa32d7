package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.CommonTimes;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.JdkMethods;
import dev.retrycensus.checker.java.flow.Nothing;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The calls of the JDK and of common libraries that delays are made with: clocks, draws and
 * arithmetic.
 */
final class KnownCalls {
  private final Run run;
  private final Holders holders;

  KnownCalls(Run run) {
    this.run = run;
    this.holders = new Holders(run);
  }

  /** Those whose result does not depend on which clock, generator or thread they are called on. */
  Optional<Value> withoutReceiver(MethodCallExpr call, Frame frame) {
    String name = call.getNameAsString();
    int arity = call.getArguments().size();
    if (Names.readsClock(name, Syntax.receiverName(call), arity) && !run.slice.leadsToSite(call)) {
      TimeUnit unit = name.equals("nanoTime") ? TimeUnit.NANOSECONDS : Names.unit(name);
      boolean isNumber = TypeNames.isNumber(Program.typeOf(call).map(TypeName::simple).orElse(""));
      return unit == null && isNumber
          ? Optional.empty()
          : Optional.of(unit == null ? run.waits.now(Calls.ownerName(call)) : run.waits.now(unit));
    }
    if (Names.draws(name)
        && Program.callees(call).stream().allMatch(callee -> Branches.body(callee).isEmpty())) {
      return Optional.of(draw(call, run.invocations.arguments(call, frame)));
    }
    if (arity == 0 && name.equals("interrupt")) {
      run.waits.setInterrupted();
      return Optional.of(Value.UNKNOWN);
    }
    if (arity == 0
        && Names.property(name).equals("interrupted")
        && Syntax.mentions(call, "Thread"::equals)) {
      return Optional.of(Value.of(run.waits.isInterrupted()));
    }
    if (frame.isRetry() && Operations.assertsCount(call)) {
      if (Boolean.FALSE.equals(run.expressions.test(call.getArgument(0), frame).content())) {
        throw new Jump.Thrown(Exceptions.jdkAncestry("IllegalStateException"), null, call);
      }
      return Optional.of(Value.UNKNOWN);
    }
    return BoundWords.returnsItsArgument(name) && arity > 0
        ? Optional.of(run.expressions.evaluate(call.getArgument(0), frame))
        : Optional.empty();
  }

  /** {@code receiver} is null for a static call. */
  Optional<Value> call(MethodCallExpr call, @Nullable Value receiver, Frame frame) {
    String name = call.getNameAsString();
    String owner = receiver == null ? Calls.ownerName(call) : "";
    if (receiver == null
        ? owner.isEmpty() || isTreesOwn(call)
        : receiver.content() instanceof Instance
            || receiver.content() instanceof Value.Closure
            || receiver.content() instanceof Jump.Thrown) {
      return Optional.empty();
    }
    Optional<Value> special =
        receiver == null ? holders.make(call, owner, frame) : onObject(call, receiver, frame);
    boolean computes =
        receiver != null
            && (receiver.isKnown()
                || (!receiver.has(Trait.OUTCOME)
                    && (PassThroughCalls.passesReceiver(name, false)
                        || BoundWords.order(name) != 0
                        || name.equals("compareTo"))));
    Object object = receiver == null ? null : receiver.content();
    boolean isOnList =
        receiver == null
            ? JdkMethods.hasStatic(owner, name)
            : (computes && JdkMethods.hasMethod(name))
                || (object != null && JdkMethods.allows(object.getClass(), name));
    if (special.isPresent() || !isOnList) {
      return special;
    }
    List<Value> operands = new ArrayList<>(receiver == null ? List.of() : List.of(receiver));
    operands.addAll(run.invocations.arguments(call, frame));
    return Optional.of(pure(call, owner, name, operands));
  }

  /** {@code Duration::ofMillis}, {@code Duration::toMillis}. */
  Value reference(MethodReferenceExpr reference, List<Value> arguments) {
    String owner = Code.text(reference.getScope());
    Object first = arguments.isEmpty() ? null : arguments.get(0).content();
    if (first != null && isItsOwnValue(arguments.get(0), reference.getIdentifier())) {
      return arguments.get(0);
    }
    return first == null
        ? Value.from(null, arguments)
        : pure(
            reference,
            first.getClass().getSimpleName().equals(owner) ? "" : owner,
            reference.getIdentifier(),
            arguments);
  }

  Value construct(ObjectCreationExpr creation, Frame frame) {
    String type = Calls.calledName(creation);
    if (type.startsWith("Atomic")) {
      Value zero =
          Sources.defaultOf(
              type.equals("AtomicReference")
                  ? type
                  : Words.of(type).last().replace("integer", "int"));
      return Holders.wrapIfAtomic(
          creation
              .getArguments()
              .getFirst()
              .map(value -> run.expressions.evaluate(value, frame))
              .orElse(zero),
          type);
    }
    if (type.equals("Date") || type.equals("SimpleDateFormat")) {
      return creation.getArguments().isEmpty()
          ? run.waits.now(type)
          : pure(creation, "CommonTimes", "new" + type, run.invocations.arguments(creation, frame));
    }
    if (type.startsWith("Big") && creation.getArguments().size() == 1) {
      List<Value> given = run.invocations.arguments(creation, frame);
      boolean isText = given.get(0).content() instanceof String;
      return pure(creation, isText ? "CommonText" : type, isText ? "new" + type : "valueOf", given);
    }
    creation.getArguments().stream()
        .filter(argument -> frame.isRetry() && run.slice.matters(argument))
        .forEach(argument -> run.sawDelay(run.expressions.evaluate(argument, frame)));
    return Value.outcome(null)
        .holding(
            TypeNames.isException(type)
                ? new Jump.Thrown(
                    Exceptions.ancestry(TypeName.of(creation.getType())), null, creation)
                : null);
  }

  /** A library's helper is the same where the tree holds that library's source. */
  private static boolean isTreesOwn(MethodCallExpr call) {
    return Program.callees(call).stream()
        .anyMatch(
            callee ->
                !CommonTimes.standsInFor(Member.of(callee).file().packageName())
                    || !JdkMethods.hasStatic(Calls.ownerName(call), call.getNameAsString()));
  }

  /** A header's text stands for the object that a library keeps it in. */
  private static boolean isItsOwnValue(Value header, String method) {
    return header.content() instanceof String
        && (method.equals("getValue") || method.equals("value"));
  }

  private Optional<Value> onObject(MethodCallExpr call, Value receiver, Frame frame) {
    if (isItsOwnValue(receiver, call.getNameAsString())) {
      return Optional.of(receiver);
    }
    if (run.trace.reply != null
        && receiver.content() instanceof String
        && Set.of("key", "name").contains(Names.property(call.getNameAsString()))) {
      return Optional.of(Value.of(run.trace.reply.probing.name()));
    }
    if (receiver.content() instanceof String text && call.getNameAsString().equals("chars")) {
      return Optional.of(Holders.list(text.chars().boxed().toList(), receiver));
    }
    if (receiver.content() instanceof Value.Holder holder) {
      return holders.call(call, receiver, holder, frame);
    }
    if (call.getNameAsString().equals("equals") && call.getArguments().size() == 1) {
      Value other = run.expressions.evaluate(call.getArgument(0), frame);
      return Optional.of(Value.from(Operators.isSame(receiver, other), List.of(receiver, other)));
    }
    return !receiver.isKnown() && Write.at(call).filter(Write::isStep).isPresent()
        ? Optional.of(receiver.with(Trait.VARYING))
        : Optional.empty();
  }

  private Value pure(Expression call, String owner, String name, List<Value> given) {
    boolean least = PassThroughCalls.takesLeast(name);
    List<Value> operands =
        given.size() == 1
                && given.get(0).content() instanceof Value.Holder list
                && name.matches("min.*|max")
            ? list.cells().stream().map(Cell::get).toList()
            : given;
    if ((least || name.equals("max")) && operands.size() > 1) {
      return operands.stream()
          .reduce((one, other) -> extreme(call, one, other, least))
          .orElseThrow();
    }
    if (PassThroughCalls.clampsToRange(name) && operands.size() == 3) {
      return extreme(
          call, extreme(call, operands.get(0), operands.get(1), false), operands.get(2), true);
    }
    if (operands.isEmpty()
        || operands.stream()
            .anyMatch(
                operand ->
                    !operand.isKnown()
                        || (operand.content() == Nothing.NULL && !run.isProbing()))) {
      return Value.from(null, operands);
    }
    watch(call, name, operands);
    run.sawSum(operands);
    try {
      Value result =
          Value.from(
              JdkMethods.call(
                  owner,
                  name,
                  operands.stream()
                      .map(operand -> Objects.requireNonNull(operand.content()))
                      .toList()),
              operands);
      if (result.content() instanceof List<?> items) {
        return Holders.list(items, result);
      }
      Number amount = result.amount();
      boolean isOnText = owner.isEmpty() && operands.get(0).content() instanceof String;
      if (run.trace.reply != null
          && !isOnText
          && isParsedBy(name, operands, String.valueOf(amount))) {
        run.trace.reply.parsedAs(result.content());
      }
      if (amount != null && !(result.content() instanceof Double)) {
        run.expressions.operators.size(
            call, amount instanceof Integer ? amount : (Number) amount.longValue(), result);
      }
      return result
          .in(
              operands.size() == 1 && result.content() instanceof Number
                  ? operands.get(0).unit()
                  : null)
          .in(Units.after("to", name))
          .in(Units.after("get", name));
    } catch (JdkMethods.Thrown thrown) {
      Throwable cause = Objects.requireNonNull(thrown.getCause());
      if (!(cause instanceof ArithmeticException)
          || !Value.from(true, operands).has(Trait.VARYING)
          || name.startsWith("div")) {
        throw Jump.Thrown.by(cause, call);
      }
      return overflowed(call, cause, operands);
    }
  }

  /**
   * The end of a type's range is no limit, so the run goes on unless the code has a catch for it.
   */
  private Value overflowed(Expression call, Throwable cause, List<Value> operands) {
    Jump.Thrown thrown = Jump.Thrown.by(cause, call);
    if (Exceptions.clausesAround(call).stream()
        .anyMatch(
            clause -> Exceptions.caughtBy(clause).contains(cause.getClass().getSimpleName()))) {
      throw thrown;
    }
    Trace.Round round = run.round();
    if (round != null && round.thrown == null) {
      round.thrown = thrown.fault;
    }
    return run.expressions
        .operators
        .wrapped(Value.from(null, operands), List.of(String.valueOf(thrown.fault)))
        .with(Trait.WRAPPED);
  }

  /** A lenient parser gives its default for what it cannot read. */
  private static boolean isParsedBy(String name, List<Value> operands, String result) {
    return operands.stream()
        .anyMatch(
            operand ->
                operand.has(Trait.SITE)
                    && operand.content() instanceof String text
                    && (!name.startsWith("to") || text.equals(result)));
  }

  private void watch(Expression call, String name, List<Value> operands) {
    Value last = operands.get(operands.size() - 1);
    if (operands.size() == 2 && (BoundWords.order(name) != 0 || name.startsWith("compare"))) {
      run.expressions.operators.compared(call, operands.get(0), last);
    } else if (name.equals("isNegative") || name.equals("isZero") || name.equals("abs")) {
      run.expressions.operators.compared(call, last, Value.of(0));
    } else if (last.content() instanceof Number number) {
      run.trace.negativeExponent |=
          Words.of(name).has("pow") && number.doubleValue() < 0 && last.moves();
      if (BoundWords.rounds(name)) {
        run.expressions.operators.rounded(call, number, last);
      }
    }
  }

  private Value extreme(Expression call, Value one, Value other, boolean least) {
    List<Value> both = List.of(one, other);
    Number a = one.amount();
    Number b = other.amount();
    if (a == null || b == null) {
      Value known = a == null ? other : one;
      Value unknown = a == null ? one : other;
      if (run.plan.has(Plan.Option.FORECAST)
          && known.isKnown()
          && (known.moves() || known.has(Trait.SITE))) {
        run.trace.omissions.add(
            Code.text(call)
                + " at line "
                + Syntax.begin(call).line
                + " is left out; it "
                + unknown.whyUnknown());
        run.trace.leftOutClamp = true;
        return known.in(unknown.unit());
      }
      return Value.from(null, both).in(one.unit()).in(other.unit());
    }
    run.expressions.operators.compared(
        call, least ? one : one.without(Trait.SITE), least ? other : other.without(Trait.SITE));
    boolean first = (Arithmetic.compare(a, b) <= 0) == least;
    run.trace.went(call, first);
    Object chosen = (first ? one : other).content();
    return Value.from(
            chosen instanceof Number number ? Arithmetic.promote(number, first ? b : a) : chosen,
            both)
        .in(one.unit())
        .in(other.unit());
  }

  /** The largest value that the draw can give, or the least. */
  private Value draw(MethodCallExpr call, List<Value> bounds) {
    String name = call.getNameAsString();
    run.trace.drew = true;
    Value random = Value.from(null, bounds).with(Trait.RANDOM);
    boolean whole = name.equals("nextInt") || name.equals("nextLong");
    if (name.equals("nextGaussian")
        || (whole && bounds.isEmpty())
        || !bounds.stream().allMatch(bound -> bound.content() instanceof Number)) {
      return random;
    }
    Value upper = bounds.isEmpty() ? Value.of(1.0) : bounds.get(bounds.size() - 1);
    Value lower = bounds.size() == 2 ? bounds.get(0) : Value.of(0);
    Number from = Objects.requireNonNull(lower.amount());
    Number to = Objects.requireNonNull(upper.amount());
    run.expressions.operators.compared(call, lower.without(Trait.SITE), upper.without(Trait.SITE));
    if (Arithmetic.compare(from, to) >= 0) {
      IllegalArgumentException empty =
          new IllegalArgumentException(
              "a random draw from the empty range " + Units.plain(from) + " to " + Units.plain(to));
      if (random.has(Trait.WRAPPED)) {
        return overflowed(call, empty, bounds);
      }
      throw Jump.Thrown.by(empty, call);
    }
    if (run.plan.has(Plan.Option.FORECAST)
        && random.has(Trait.SITE)
        && !Syntax.isSum(Syntax.parent(Syntax.dressed(call)))
        && !isKeptAsJitter(call)) {
      run.trace.omissions.add(Code.text(call) + " is random; its upper limit stands for it");
      return upper;
    }
    Number drawn =
        run.plan.has(Plan.Option.LOW_DRAWS)
            ? from
            : whole ? (Number) (to.longValue() - 1) : (Number) Math.nextDown(to.doubleValue());
    return random
        .holding(
            Arithmetic.convert(
                drawn, name.equals("nextInt") ? "int" : whole ? "long" : "double", lost -> {}))
        .in(upper.unit());
  }

  private static boolean isKeptAsJitter(MethodCallExpr draw) {
    Node user = Syntax.dressed(draw).getParentNode().orElseThrow();
    return (user instanceof AssignExpr sum && sum.getOperator() != AssignExpr.Operator.ASSIGN)
        || Write.variableOf(user).filter(variable -> Names.isRandom(variable.name())).isPresent();
  }
}
