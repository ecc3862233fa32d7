package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.nodeTypes.NodeWithParameters;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates calls: it steps into the tree's own methods where that can matter, and knows the JDK's.
 */
final class Invocations {
  private static final int MAX_DEPTH = 60;
  private static final int MOST_IMPLEMENTATIONS = 4;

  private final Run run;
  private final KnownCalls known;
  private final UnseenCalls unseen;
  private final @Nullable HeaderReads headers;

  Invocations(Run run) {
    this.run = run;
    this.known = new KnownCalls(run);
    this.unseen = new UnseenCalls(run);
    this.headers = run.trace.reply == null ? null : new HeaderReads(run, run.trace.reply);
  }

  /** Whether a call that stands alone in a setup may give an object a setting. */
  static boolean configures(MethodCallExpr call) {
    String name = call.getNameAsString();
    return call.getArguments().isNonEmpty()
        && !Calls.makesText(call)
        && call.getScope().filter(Syntax::isTypeName).isEmpty()
        && !Operations.waits(call)
        && (BoundWords.isSetting(name) || !Names.property(name).equals(name));
  }

  Value call(MethodCallExpr call, Frame frame) {
    if (Calls.makesText(call) && !run.slice.leadsToSite(call)) {
      Write.toAmountsIn(call).forEach(write -> run.expressions.evaluate(write, frame));
      return Value.outcome(null);
    }
    Value assumed =
        run.subject.surroundings().assumptions().isEmpty()
            ? null
            : run.sources.assumed(call, Program.typeOf(call).map(TypeName::simple).orElse(""));
    if (assumed != null) {
      return frame.isRetry()
          ? run.variables.property(
              call, frame, () -> assumed.in(Names.unit(call.getNameAsString())))
          : assumed;
    }
    Optional<Value> early =
        ((headers == null || !frame.isRetry())
                ? Optional.<Value>empty()
                : headers.call(call, frame))
            .or(() -> known.withoutReceiver(call, frame))
            .or(() -> run.sources.lookups().call(call, frame))
            .or(() -> frame.isRetry() ? run.variables.suppliedTo(call) : Optional.empty());
    if (early.isPresent()) {
      return early.get();
    }
    Value receiver =
        call.getScope()
            .filter(scope -> !Syntax.isTypeName(scope))
            .map(scope -> run.expressions.evaluate(scope, frame))
            .map(
                value ->
                    headers == null
                        ? value
                        : HeaderReads.shapedFor(call.getNameAsString(), value, call))
            .orElse(null);
    if (receiver != null
        && receiver.content() instanceof Value.Closure closure
        && !isOperation(closure, frame)) {
      return apply(closure, arguments(call, frame), frame);
    }
    Reply reply = frame.isRetry() ? run.trace.reply : null;
    return (reply == null ? Optional.<Value>empty() : Program.property(call).flatMap(reply::heldBy))
        .or(() -> known.call(call, receiver, frame))
        .or(() -> declared(call, receiver, frame))
        .orElseGet(() -> unseen.call(call, receiver, frame));
  }

  Value construct(ObjectCreationExpr creation, Frame frame) {
    TypeName type = TypeName.of(creation.getType());
    if (run.trace.reply != null && type.header().isPresent() && frame.isRetry()) {
      creation.getArguments().stream()
          .filter(argument -> run.slice.leadsToSite(argument) && Write.in(argument).isEmpty())
          .forEach(argument -> run.expressions.evaluate(argument, frame));
      run.trace.reply.made(instantiate(creation, frame), run);
    }
    if ((type.header().isEmpty() || TypeNames.isException(type.simple()))
        && creation.getAnonymousClassBody().isEmpty()) {
      return known.construct(creation, frame);
    }
    creation.getArguments().stream()
        .filter(
            argument ->
                frame.isRetry()
                    && (run.slice.leadsToSite(argument) || run.subject.slice().carries(argument)))
        .filter(argument -> Write.in(argument).isEmpty())
        .forEach(argument -> run.sawDelay(run.expressions.evaluate(argument, frame)));
    return Value.of(instantiate(creation, frame));
  }

  private Instance instantiate(ObjectCreationExpr creation, Frame frame) {
    TypeName type = TypeName.of(creation.getType());
    Instance object = new Instance(type, frame, creation);
    Instance pristine = new Instance(type, frame, creation);
    object.isMadeInSight = true;
    object.pristine = pristine;
    pristine.isMadeInSight = true;
    pristine.construction =
        Program.callees(creation).stream()
            .findFirst()
            .map(
                constructor ->
                    frameFor(
                        constructor, creation.getArguments(), pristine, frame, Frame.Mode.SETUP))
            .orElse(null);
    return object;
  }

  /** A frame for a call, with its parameters bound. */
  Frame frameFor(
      CallableDeclaration<?> callee,
      List<Expression> arguments,
      @Nullable Instance self,
      Frame caller,
      Frame.Mode mode) {
    boolean again =
        mode == Frame.Mode.RETRY && Code.isSame(callee, run.subject.repetition().function());
    Frame frame =
        new Frame(
            callee,
            mode,
            self == null || !callee.hasParentNode() ? null : self.maker(),
            again ? 0 : caller.depth + 1);
    frame.self = self;
    for (int i = 0; i < callee.getParameters().size(); i++) {
      Parameter parameter = callee.getParameter(i);
      Variable variable = Variable.declaredBy(parameter);
      if (parameter.isVarArgs()) {
        frame.locals.put(variable, new Cell(Value.outcome(null)));
      } else if (mode == Frame.Mode.RETRY) {
        run.variables.bind(
            variable,
            run.variables.fit(
                run.expressions.evaluate(arguments.get(i), caller), variable, parameter),
            frame);
      } else {
        frame.locals.put(
            variable,
            run.expressions.cellFor(
                arguments.get(i), caller, value -> run.variables.fit(value, variable, parameter)));
      }
    }
    return frame;
  }

  /**
   * Runs a frame's function. If that is the one which the retry enters again, it is a new round.
   */
  Value enter(Frame frame) {
    Repetition repetition = run.subject.repetition();
    if (frame.isRetry()
        && repetition.kind() == Repetition.Kind.REENTRY
        && Code.isSame(frame.function, repetition.function())) {
      run.beginRound();
    }
    return body(frame);
  }

  Value body(Frame frame) {
    if (frame.isRetry()) {
      run.slice.enter(frame.function);
    }
    Statements.Exit exit =
        Branches.body(frame.function).map(body -> run.statements.run(body, frame)).orElse(null);
    Value result = exit == null ? Value.UNKNOWN : exit.value();
    return frame.function instanceof MethodDeclaration method
            && (result.content() instanceof Number || !result.isKnown())
        ? run.expressions
            .convert(result, method.getTypeAsString(), method)
            .in(Names.unit(method.getNameAsString()))
        : result;
  }

  /**
   * Calls a lambda or a method reference. An argument that is missing is what the operation gave.
   */
  Value apply(Value.Closure closure, List<Value> arguments, Frame caller) {
    Node function =
        closure.code() instanceof MethodReferenceExpr reference
            ? Program.callees(reference).stream().findFirst().orElse(null)
            : closure.code();
    if (function == null) {
      return known.reference((MethodReferenceExpr) closure.code(), arguments);
    }
    Frame frame =
        new Frame(
            function,
            caller.mode,
            function instanceof LambdaExpr ? closure.frame() : null,
            Code.isSame(function, run.subject.repetition().function()) ? 0 : caller.depth + 1);
    if (!(function instanceof LambdaExpr)) {
      frame.self =
          run.variables
              .owner(closure.frame(), object -> object.has(function))
              .orElseGet(() -> run.variables.anyOf(Member.of(function)));
    }
    return frame.depth > MAX_DEPTH ? Value.UNKNOWN : enter(bound(frame, arguments));
  }

  Frame bound(Frame frame, List<Value> arguments) {
    List<Parameter> parameters = ((NodeWithParameters<?>) frame.function).getParameters();
    for (int i = 0; i < parameters.size(); i++) {
      run.variables.bind(
          Variable.declaredBy(parameters.get(i)),
          i < arguments.size() ? arguments.get(i) : Value.outcome(null),
          frame);
    }
    return frame;
  }

  List<Value> arguments(NodeWithArguments<?> call, Frame frame) {
    return call.getArguments().stream()
        .map(argument -> run.expressions.evaluate(argument, frame))
        .toList();
  }

  /** Whether the call is given the Retry-After that the run follows, or its name. */
  private boolean takesHeader(MethodCallExpr call) {
    return run.isProbing() && call.getArguments().stream().anyMatch(run.slice::leadsToSite);
  }

  /** A lambda that does the work is the operation, and is not run. */
  private boolean isOperation(Value.Closure closure, Frame frame) {
    return frame.isRetry()
        && !run.slice.leadsToSite(closure.code())
        && (closure.code().isMethodReferenceExpr() || !Operations.in(closure.code()).isEmpty());
  }

  /** A method of the tree; empty unless it is to be stepped into. */
  private Optional<Value> declared(MethodCallExpr call, @Nullable Value receiver, Frame frame) {
    Instance object =
        receiver != null && receiver.content() instanceof Instance given ? given : null;
    if (receiver != null
        && object == null
        && receiver.has(Trait.OUTCOME)
        && !run.slice.marks().contains(call)
        && !Names.countsAttempts(Names.property(call.getNameAsString()))) {
      return Optional.empty();
    }
    CallableDeclaration<?> callee = calleeOf(call, object, frame);
    if (callee == null) {
      return object == null ? Optional.empty() : accessor(call, object, frame);
    }
    boolean leadsOn = frame.isRetry() && run.slice.leadsToSite(callee);
    boolean paces =
        !frame.isRetry()
            || takesHeader(call)
            || (!unseen.isGivenATask(call)
                && ((Operations.isHelper(callee)
                        && (!Branches.isDiscarded(call) || run.slice.marks().contains(call)))
                    || run.slice.hasEffect(call)));
    if (frame.depth > MAX_DEPTH || !(leadsOn || (paces && Operations.isSmall(callee)))) {
      return Optional.empty();
    }
    Instance self =
        callee.isStatic()
            ? null
            : object != null
                ? object
                : run.variables
                    .owner(frame, around -> receiver == null && around.has(callee))
                    .orElseGet(() -> run.variables.anyOf(Member.of(callee)));
    Frame inner = frameFor(callee, call.getArguments(), self, frame, frame.mode);
    if (!frame.isRetry()) {
      return Optional.of(enter(inner));
    }
    int waits = run.waits.count();
    Value result = run.failures.within(call, callee, () -> enter(inner));
    if (!leadsOn
        && waits == run.waits.count()
        && Operations.waits(call)
        && Branches.isDiscarded(call)) {
      // It waits by means that are not known, for as long as it is told.
      run.waits.forAmountAmong(
          callee.getParameters().stream()
              .map(parameter -> run.variables.local(Variable.declaredBy(parameter), inner).get())
              .toList(),
          call,
          callee);
    }
    if (!result.isKnown()
        && !result.has(Trait.OUTCOME)
        && result.lack() == null
        && !result.moves()) {
      return Optional.of(Value.from(null, List.of(result, Value.outcome(null))));
    }
    return Optional.of(result);
  }

  /** The method with a body that the call runs on this object. */
  private @Nullable CallableDeclaration<?> calleeOf(
      MethodCallExpr call, @Nullable Instance object, Frame frame) {
    boolean isSuper = call.getScope().filter(Expression::isSuperExpr).isPresent();
    Instance target = object == null && call.getScope().isEmpty() ? frame.self : object;
    List<CallableDeclaration<?>> found =
        target == null || isSuper ? List.of() : target.methodsFor(call);
    found = found.isEmpty() ? Program.callees(call) : found;
    if (!found.isEmpty() && Branches.body(found.get(0)).isPresent()) {
      if (run.slice.leadsToSite(found.get(0))) {
        return found.get(0);
      }
      boolean mayBeOverridden =
          !isSuper && (target == null || !target.isMadeInSight) && isOpenSetting(found.get(0));
      return found.size() > 1 ? null : mayBeOverridden ? oneOf(found.get(0)) : found.get(0);
    }
    Optional<CallableDeclaration<?>> marked =
        !run.slice.marks().contains(call)
            ? Optional.empty()
            : run.slice.marks().stream()
                .map(Repetitions::memberOf)
                .filter(
                    member ->
                        member instanceof MethodDeclaration method
                            && method.getName().equals(call.getName())
                            && method.getParameters().size() == call.getArguments().size()
                            && !Syntax.contains(method, call))
                .min(Comparator.comparing(Syntax::begin))
                .map(member -> (CallableDeclaration<?>) member);
    if (marked.isPresent()
        || found.isEmpty()
        || Operations.waits(call)
        || (frame.isRetry()
            && Operations.isOperation(call)
            && !Calls.mayGiveUp(call)
            && !takesHeader(call))) {
      return marked.orElse(null);
    }
    Instance held = object == null ? null : object.held().orElse(null);
    if (held != null) {
      return calleeOf(call, held, frame);
    }
    return oneOf(found.get(0));
  }

  /** {@code protected int maxAttempts()}, which a subclass may answer otherwise. */
  private static boolean isOpenSetting(CallableDeclaration<?> callee) {
    return callee instanceof MethodDeclaration method
        && !method.isPrivate()
        && !method.isStatic()
        && !method.isFinal()
        && TypeNames.isAmount(method.getTypeAsString())
        && BoundWords.isSetting(method.getNameAsString());
  }

  /** The method itself if it has a body, or one that overrides it in the tree. */
  private @Nullable CallableDeclaration<?> oneOf(CallableDeclaration<?> declared) {
    List<CallableDeclaration<?>> implementations =
        Stream.concat(
                Stream.<CallableDeclaration<?>>of(declared)
                    .filter(own -> Branches.body(own).isPresent()),
                Program.overrides(declared).stream())
            .toList();
    return implementations.isEmpty() || implementations.size() > MOST_IMPLEMENTATIONS
        ? null
        : run.choices.context(
            declared.getName(),
            implementations,
            method -> "with " + Member.of(method).type().symbol());
  }

  /** A record's accessor, or a getter, a setter or a builder's method that Lombok writes. */
  private Optional<Value> accessor(MethodCallExpr call, Instance object, Frame frame) {
    String name = call.getNameAsString();
    if (name.equals("build") && object.isMadeInSight) {
      return Optional.of(Value.of(object));
    }
    return Program.field(object.type(), Names.property(name))
        .or(() -> Program.field(object.type(), name))
        .filter(field -> call.getArguments().size() <= 1)
        .map(
            field -> {
              Cell cell = run.variables.field(object, field, frame.depth);
              if (call.getArguments().isEmpty()) {
                return run.variables.property(call, frame, cell::get);
              }
              if (frame.isRetry()) {
                cell.set(
                    run.variables
                        .fit(run.expressions.evaluate(call.getArgument(0), frame), field, call)
                        .with(Trait.VARYING));
                run.wrote(field, cell);
                run.sawDelay(cell.get());
              } else {
                cell.defer(
                    run.expressions.cellFor(
                        call.getArgument(0),
                        frame,
                        value -> run.variables.fit(value, field, call)));
              }
              return Value.of(object);
            });
  }
}
