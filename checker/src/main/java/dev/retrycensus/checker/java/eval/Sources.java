package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.modifiers.NodeWithStaticModifier;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.JdkMethods;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the value that the tree gives to what a run reads and has not written: a constant, an
 * argument of a caller or a constructor, a setter's, a default, or a setting in a config file.
 * Where there are several, the plan picks one.
 */
final class Sources {
  static final int MAX_DEPTH = 40;
  private static final int TRIAL_COUNT = 7;
  private static final int TRIAL_WAIT = 100;
  private static final int TRIAL_LIMIT = 60_000;

  private final Run run;
  private final Lookups lookups;
  private final Constructions constructions;
  private @Nullable Cell policy;

  Sources(Run run) {
    this.run = run;
    this.lookups = new Lookups(run);
    this.constructions = new Constructions(run);
  }

  Lookups lookups() {
    return lookups;
  }

  /** A local or a parameter of a function that the run did not come to by a call. */
  Value local(Variable variable, Frame frame) {
    Node declaration = variable.declaration().orElseThrow();
    if (declaration instanceof Parameter
        && Words.of(variable.name()).first().equals("now")
        && (variable.unit() != null || variable.typeName().equals("Instant"))) {
      return run.waits.now(variable.unit());
    }
    Value assumed = assumed(new NameExpr(variable.name()), variable.typeName());
    if (assumed != null) {
      return assumed.in(variable.unit());
    }
    Value value =
        ofType(
            variable,
            () ->
                declaration instanceof Parameter parameter
                    ? passed(parameter, variable, frame)
                    : initialized(variable, frame));
    if (run.isProbing()
        && !value.isKnown()
        && TypeNames.isNumber(variable.typeName())
        && (Names.countsAttempts(variable.name()) || Names.counts(variable.name()))) {
      // A probe is the reply to the first attempt.
      run.trace.countSupplied = true;
      return run.variables.fit(
          Value.of(run.plan.has(Plan.Option.COUNT_FROM_ONE) ? 1 : 0), variable, declaration);
    }
    return value;
  }

  /** The first value of a field. */
  Value field(Instance object, Variable field, int depth) {
    Value assumed = assumed(new NameExpr(field.name()), field.typeName());
    if (assumed != null) {
      return Holders.wrapIfAtomic(assumed.in(field.unit()), field.typeName());
    }
    Supplier<Value> value =
        () -> depth > MAX_DEPTH ? Value.UNKNOWN : constructions.field(object, field, depth + 1);
    return object.isMadeInSight ? settled(value.get(), field) : ofType(field, value);
  }

  /** An enum's constant, a constant of the JDK, or a field that is declared out of sight. */
  Value outOfSight(Expression reference, Frame frame) {
    String name = Syntax.nameOf(reference);
    Optional<Object> constant = Program.constant(reference);
    if (constant.isPresent()) {
      return Value.of(constant.get()).at(Value.Origin.at(reference, ""));
    }
    if (Names.isUpperCase(name)) {
      return isEnumConstant(reference) || !BoundWords.isSetting(name)
          ? Value.of(new Value.Named(name))
          : unknownSetting(name, "");
    }
    return BoundWords.isSetting(name) || Names.counts(name)
        ? unknownSetting(name, "")
        : Value.outcome(null);
  }

  /** A setting that the tree gives no value. A flag that says to stop is state, and no setting. */
  Value unknownSetting(String name, String type) {
    boolean flag = TypeNames.isBoolean(type.replace("Atomic", ""));
    if (flag
        && (BoundWords.meansNotStopped(name, true) || BoundWords.meansNotStopped(name, false))) {
      return Value.outcome(null);
    }
    if (run.plan.has(Plan.Option.TRIAL_VALUES)
        && (TypeNames.isNumber(type)
            || type.equals("Duration")
            || (type.isEmpty() && BoundWords.isSetting(name)))) {
      return trialValue(name, type);
    }
    return Value.lacking(name).in(Units.inName(name));
  }

  @Nullable Value assumed(Expression operand, String type) {
    return run.subject
        .surroundings()
        .assumptions()
        .valueOf(operand, () -> type)
        .map(
            content -> Value.of(content).at(Value.Origin.at(run.subject.slice().site(), "assumed")))
        .orElse(null);
  }

  /** The object of an open frame; null if its function has none of its own. */
  @Nullable Instance selfOf(Frame frame) {
    Node function = frame.function;
    if (function instanceof LambdaExpr
        || (function instanceof NodeWithStaticModifier<?> member && member.isStatic())) {
      return null;
    }
    if (Syntax.parent(function) instanceof ObjectCreationExpr anonymous) {
      return new Instance(TypeName.of(anonymous.getType()), frame.outer, anonymous);
    }
    Member member = Member.of(function);
    if (frame.isRetry() ? !isAlwaysChained(function) : !member.name().equals("build")) {
      return run.variables.anyOf(member);
    }
    // A builder's fields are what the chain before this call has set.
    Instance builder = new Instance(TypeName.declaring(member));
    builder.source =
        new Cell(
            () ->
                chooseCaller(frame, true)
                        && Objects.requireNonNull(frame.call).node() instanceof MethodCallExpr call
                        && call.getScope().isPresent()
                    ? run.expressions.evaluate(
                        call.getScope().get(), Objects.requireNonNull(frame.caller))
                    : Value.UNKNOWN);
    return builder;
  }

  /**
   * The object that the site constructs, if the site is a policy and the member is one of its
   * class.
   */
  Optional<Instance> policyOf(Member member) {
    Expression code = run.subject.policy();
    if (code == null || !Code.isSame(member.type(), Member.of(run.subject.slice().site()).type())) {
      return Optional.empty();
    }
    policy = policy == null ? new Cell(() -> configured(code, Frame.around(code, 0))) : policy;
    return policy.get().content() instanceof Instance object && object.has(member)
        ? Optional.of(object)
        : Optional.empty();
  }

  /**
   * The object itself or, for one that stands for a variable, what that holds if it has the member.
   */
  Instance resolved(Instance object, Member member) {
    if (object.source == null) {
      return object;
    }
    return policyOf(member)
        .or(
            () ->
                object
                    .held()
                    .filter(held -> held.source != null || held.has(member))
                    .map(held -> resolved(held, member)))
        .orElseGet(() -> run.variables.anyOf(member));
  }

  /** Java's own first value for a field of this type. */
  static Value defaultOf(String type) {
    if (type.isEmpty() || !Character.isLowerCase(type.charAt(0)) || type.endsWith("]")) {
      return Value.NULL;
    }
    return Value.of(
        TypeNames.isBoolean(type) ? (Object) false : Arithmetic.convert(0, type, lost -> {}));
  }

  /**
   * The value of the code and, if it is an object that a variable takes, after the setters called
   * on that.
   */
  Value configured(Expression code, Frame frame) {
    Value value = run.expressions.evaluate(code, frame);
    Variable holder = code.getParentNode().flatMap(Write::variableOf).orElse(null);
    if (holder != null && value.content() instanceof Instance object && object.isMadeInSight) {
      run.variables.remember(holder, value, frame);
      for (Expression mention : holder.mentions()) {
        Expression whole = Syntax.largestAround(mention);
        if (Syntax.contains(frame.function, mention)
            && Syntax.parent(mention) instanceof MethodCallExpr setter
            && Syntax.argumentIndex(setter, mention) < 0
            && whole instanceof MethodCallExpr last
            && Invocations.configures(last)
            && Branches.isDiscarded(whole)
            && !run.slice.leadsToSite(whole)) {
          run.expressions.evaluate(whole, frame);
        }
      }
    }
    return value;
  }

  /**
   * {@code new Retrier().times(4).run(task)}: each caller makes and sets up an object of its own.
   */
  private boolean isAlwaysChained(Node function) {
    List<Callers.Call> calls =
        function instanceof MethodDeclaration method && run.subject.policy() == null
            ? Program.callers(method).calls()
            : List.of();
    return !calls.isEmpty()
        && calls.stream()
            .allMatch(
                call ->
                    call.node() instanceof MethodCallExpr last
                        && last.getScope()
                            .filter(
                                scope ->
                                    scope.isMethodCallExpr()
                                        || scope.isObjectCreationExpr()
                                        || Program.variable(scope)
                                            .filter(held -> held.kind() == Variable.Kind.LOCAL)
                                            .isPresent())
                            .isPresent());
  }

  /** Takes one of the calls of an open frame's function for the one that made it. */
  private boolean chooseCaller(Frame frame, boolean forSetting) {
    if (frame.call == null
        && frame.depth <= MAX_DEPTH
        && frame.function instanceof CallableDeclaration<?> callee) {
      Callers callers = Program.callers(callee);
      List<Callers.Call> calls =
          callers.calls().stream()
              .filter(call -> !call.byNameAlone() && !isReentry(call.node(), callee))
              .toList();
      if (callers.complete() && !calls.isEmpty()) {
        frame.call =
            run.choices.context(callee, calls, call -> "from " + Member.of(call.node()).symbol());
        frame.caller = Frame.around(frame.call.node(), frame.depth + 1);
      } else if (forSetting
          && callers.complete()
          && callers.calls().isEmpty()
          && !run.trace.contexts.isEmpty()
          && !isCalledFromOutside(callee)) {
        throw new Jump.Stop(Trace.End.DEAD_END);
      }
    }
    return frame.call != null;
  }

  /** An annotation may have a framework call it, and a library calls what overrides its methods. */
  static boolean isCalledFromOutside(CallableDeclaration<?> callee) {
    return callee.getNameAsString().equals("main")
        || callee.getAnnotations().stream()
            .map(AnnotationExpr::getNameAsString)
            .anyMatch(name -> !BoundWords.onlyDocuments(name));
  }

  /** The next attempt, and an object's copy of itself, start with no values of their own. */
  private boolean isReentry(Node call, CallableDeclaration<?> callee) {
    boolean copies =
        callee.isConstructorDeclaration()
            && call instanceof ObjectCreationExpr
            && Code.isSame(Member.of(call).type(), Member.of(callee).type())
            && Repetitions.memberOf(call) instanceof MethodDeclaration method
            && !method.isStatic();
    return copies
        || passesOwnFields(call, callee)
        || Syntax.contains(callee, call)
        || (run.subject.repetition().kind() == Repetition.Kind.REENTRY
            && run.slice.leadsToSite(call));
  }

  /** {@code new Task(request, old.maxRetries)}: each amount is that of another such object. */
  private static boolean passesOwnFields(Node call, CallableDeclaration<?> callee) {
    if (!(call instanceof ObjectCreationExpr creation)
        || creation.getArguments().size() != callee.getParameters().size()) {
      return false;
    }
    List<Expression> amounts =
        IntStream.range(0, creation.getArguments().size())
            .filter(i -> TypeNames.isAmount(callee.getParameter(i).getTypeAsString()))
            .mapToObj(creation::getArgument)
            .toList();
    return !amounts.isEmpty()
        && amounts.stream()
            .allMatch(
                amount ->
                    (amount instanceof MethodCallExpr getter
                            ? Program.property(getter)
                            : Program.variable(amount))
                        .filter(
                            field ->
                                field.kind() == Variable.Kind.FIELD
                                    && !field.isStatic()
                                    && TypeName.declaring(Member.of(callee))
                                        .isA(field.home().type().name()))
                        .isPresent());
  }

  private Value passed(Parameter parameter, Variable variable, Frame frame) {
    Optional<Value> injected = lookups.injected(parameter, variable);
    if (injected.isPresent() || !chooseCaller(frame, TypeNames.holdsSetting(variable.typeName()))) {
      return injected.orElse(Value.UNKNOWN);
    }
    return Objects.requireNonNull(frame.call)
        .argumentFor(parameter)
        .map(argument -> run.expressions.evaluate(argument, Objects.requireNonNull(frame.caller)))
        .orElse(Value.UNKNOWN);
  }

  private Value initialized(Variable variable, Frame frame) {
    List<Expression> values = variable.values();
    if (values.size() != 1
        || variable.writes().size() > (variable.initializer().isPresent() ? 0 : 1)) {
      return Value.UNKNOWN;
    }
    return configured(
        values.get(0), frame.isRetry() ? Frame.around(values.get(0), frame.depth + 1) : frame);
  }

  /** An object is only followed to where it is made once one of its members is needed. */
  private Value ofType(Variable variable, Supplier<Value> value) {
    if (JdkMethods.isParser(variable.typeName())
        || (run.isProbing() && TypeNames.isCallback(variable.typeName()))) {
      return value.get();
    }
    TypeName type = variable.type().orElse(null);
    Member header =
        type == null || TypeNames.holdsSetting(variable.typeName())
            ? null
            : type.header().orElse(null);
    if (type != null
        && header != null
        && header.type().kind() != TypeOutline.Kind.ENUM
        && !TypeNames.isException(type.simple())) {
      Instance standIn = new Instance(type);
      standIn.source = new Cell(value);
      return Value.of(standIn);
    }
    boolean isSetting =
        (header != null && header.type().kind() == TypeOutline.Kind.ENUM)
            || (TypeNames.holdsSetting(variable.typeName())
                && (!variable.typeName().equals("String")
                    || variable.isStatic()
                    || BoundWords.isSetting(variable.name())))
            || Names.timing(variable.name()) != Timing.NONE;
    return isSetting ? settled(value.get(), variable) : Value.outcome(null);
  }

  private Value settled(Value value, Variable variable) {
    boolean isAmount = TypeNames.isAmount(variable.typeName());
    if (value.isKnown() || value.has(Trait.CLOCK) || (value.has(Trait.OUTCOME) && !isAmount)) {
      return run.variables.fit(value, variable, variable.declaration().orElseThrow());
    }
    // The name nearest to the site is the one that a user knows.
    return TypeNames.holdsSetting(variable.typeName())
        ? unknownSetting(variable.name(), variable.typeName())
        : Value.outcome(null);
  }

  private static Value trialValue(String name, String type) {
    int millis =
        BoundWords.isCeiling(name) || BoundWords.carrierOfSetting(name).isPresent()
            ? TRIAL_LIMIT
            : TRIAL_WAIT;
    if (type.equals("Duration")) {
      return Value.of(Duration.ofMillis(millis));
    }
    int amount =
        Names.isFactor(name)
            ? 2
            : Names.timing(name) != Timing.NONE
                ? millis
                : Names.countsAttempts(name) && !BoundWords.runsOut(name) ? 1 : TRIAL_COUNT;
    return Value.of(Arithmetic.convert(amount, type, lost -> {})).in(Units.inName(name));
  }

  private static boolean isEnumConstant(Expression reference) {
    return reference instanceof FieldAccessExpr access
        && Program.typeOf(access.getScope())
            .flatMap(TypeName::header)
            .filter(header -> header.type().kind() == TypeOutline.Kind.ENUM)
            .isPresent();
  }
}
