package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.EffectAnalysis;
import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.Site;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the steps for a call with no source: a wait is an effect, an atomic is a variable, and of
 * an operation there only remains that it may fail.
 */
final class OutsideSteps {
  private static final String DRAWS_ALIKE = "draws with a fixed seed";
  private static final String STARTS_TASK = "starts ";

  private final GraphBuilder out;
  private final CallSteps calls;

  OutsideSteps(GraphBuilder out, CallSteps calls) {
    this.out = out;
    this.calls = calls;
  }

  /**
   * Whether a run does not show the effect in full. It follows only one of the tasks that an
   * attempt starts.
   */
  static boolean isHiddenFromRuns(Step step) {
    String label = step.shape.label;
    return step.kind == Step.Kind.EFFECT
        && (label.equals(DRAWS_ALIKE)
            || label.equals("interrupted")
            || label.startsWith(STARTS_TASK)
            || step.shape.equals(CallSteps.AGAIN));
  }

  /** Leaves out what is plainly a text, a task or another object. */
  static List<Shape> amountsAmong(List<Shape> operands) {
    return operands.stream().filter(OutsideSteps::mayBeAmount).toList();
  }

  /** The value of a call that only computes; empty for any other. */
  static Optional<Shape> computed(
      Instruction.Call call, List<Shape> operands, EffectAnalysis effects) {
    Callee callee = call.callee();
    String name = callee.name();
    if (callee.dispatch() != Callee.Dispatch.VIRTUAL) {
      return Optional.of(
          name.startsWith("Atomic")
              ? operands.stream()
                  .findFirst()
                  .orElse(
                      Shape.constant(name.equals("AtomicBoolean") ? (Object) false : (Object) 0))
              : Shape.of(
                  "new " + name,
                  TypeNames.isException(name) ? amountsAmong(operands) : operands,
                  ""));
    }
    if (effects.readsClock(call)) {
      return Optional.of(Shape.of(name, Shape.of(Slot.TIME)));
    }
    if (Vocabulary.draws(call)) {
      List<Shape> given = new ArrayList<>(List.of(Shape.of(Slot.TIME)));
      given.addAll(operands.subList(call.receiver() == null ? 0 : 1, operands.size()));
      String drawn = name.equals("random") ? "nextDouble" : name;
      return Optional.of(
          Shape.of(
              drawn, given, Shape.numberType(drawn.replace("next", "").replace("Int", "int"))));
    }
    if (Vocabulary.returnsItsArgument(call) && !call.arguments().isEmpty()) {
      return Optional.of(operands.get(call.receiver() == null ? 0 : 1));
    }
    if (Vocabulary.reports(call) && !JdkMethods.mayCall(name)) {
      return Optional.of(Shapes.MESSAGE);
    }
    OutsideCode.Role role = effects.roleOf(call);
    boolean isPure =
        role == OutsideCode.Role.QUIET
            || role == OutsideCode.Role.KEEPS
            || (JdkMethods.hasMethod(name) && !callee.isDiscarded());
    return Optional.of(Shapes.call(call.receiver() == null ? callee.owner() : "", name, operands))
        .filter(any -> isPure);
  }

  void add(Instruction.Call call, @Nullable Shape receiver, List<Shape> arguments) {
    Needs needs = out.needs;
    List<Shape> operands = new ArrayList<>(arguments);
    if (receiver != null) {
      operands.add(0, receiver);
    }
    Slot place = call.receiver() == null ? null : out.at.places.get(call.receiver());
    boolean isOfSite = call.operands().stream().anyMatch(needs.carriers::contains);
    OutsideCode.Role role = needs.tree.effects().roleOf(call);
    if (place != null
        && receiver != null
        && (place.isAtomic() || needs.tree.effects().steps(call))) {
      onAtomic(call, place, receiver, arguments, isOfSite);
      return;
    }
    if (role == OutsideCode.Role.ASSERTS && !Vocabulary.returnsItsArgument(call)) {
      Step holds = Step.label();
      Step fails = Step.label();
      out.branch(arguments.get(0), holds, fails);
      out.resumeAt(fails);
      out.raise(List.of());
      out.resumeAt(holds);
      return;
    }
    boolean isEffect = effectOf(call, role, operands, isOfSite);
    List<Shape> results =
        calls.runFunctions(
            call, receiver == null ? Shapes.RESULT : receiver, isOfSite && !isEffect);

    operands.addAll(results);
    if (call.arguments().stream().anyMatch(out.at.functions::containsKey)) {
      needs.openCalls.put(call.span(), call);
    }
    if (place != null && receiver != null) {
      changeReceiver(call, place, receiver, arguments);
    }
    if (role.canFail() && out.isInRound()) {
      out.mayFail();
    }
    Shape value =
        computed(call, operands, needs.tree.effects())
            .orElseGet(() -> answer(call, operands, isOfSite && !isEffect));
    out.define(call.target(), value.from(call.span()), isOfSite && !value.equals(Shapes.RESULT));
  }

  private static List<Shape> all(@Nullable Shape receiver, List<Shape> arguments) {
    return Stream.concat(Stream.ofNullable(receiver), arguments.stream()).toList();
  }

  /** Whether the call is one of those that a caller out of sight may act on. */
  boolean isHeldAnyway(Instruction.Call call) {
    return out.root.holdsEveryCall()
        && call.callee().isDiscarded()
        && !Vocabulary.reports(call)
        && !isInAttempt();
  }

  /** Returns whether the call has one. */
  private boolean effectOf(
      Instruction.Call call, OutsideCode.Role role, List<Shape> operands, boolean isOfSite) {
    Needs needs = out.needs;
    String name = call.callee().name();
    boolean takesTask = call.arguments().stream().anyMatch(out.at.tasks::containsKey);
    boolean isSiteItself =
        needs.footprint.site().kind() == Site.Kind.REENTRY
            && needs.footprint.site().point().is(call);
    if (!out.isInRound()) {
      return false;
    }
    List<Shape> given = operands.subList(call.receiver() == null ? 0 : 1, operands.size());
    boolean isOnAmount =
        call.receiver() != null
            && (needs.carriers.contains(call.receiver())
                || operands.get(0).constant != null
                || call.callee().type().filter(type -> type.name().endsWith("Unit")).isPresent());
    List<Shape> times = Shapes.inMillis(amountsAmong(isOnAmount ? operands : given));
    if (role == OutsideCode.Role.WAITS) {
      needs.waitsForSite |= isOfSite;
      Shape wait =
          Shape.of(
              takesTask ? STARTS_TASK + name : name.startsWith("sleep") ? "sleep" : name,
              times,
              "");
      out.mayThrow(
          out.effect(wait),
          handler ->
              handler.types().stream()
                  .anyMatch(
                      type -> type.name().matches("InterruptedException|Exception|Throwable")));
    } else if (name.equals("interrupt")
        || (name.equals("interrupted") && call.callee().isDiscarded())) {
      out.effect(name.equals("interrupt") ? CallSteps.INTERRUPTS : Shape.of(name));
    } else if (Vocabulary.draws(call) && isSeeded(call)) {
      out.effect(Shape.of(DRAWS_ALIKE));
      return false;
    } else if ((takesTask && !Vocabulary.runsAtOnce(call) && !Vocabulary.reports(call))
        || isSiteItself) {
      out.effect(
          Shape.of(STARTS_TASK + name, isOfSite || !tellsOutcome(call) ? times : List.of(), ""));
    } else if (Vocabulary.asksPolicy(call)) {
      out.effect(Shape.of("asks " + name, amountsAmong(operands), ""));
      return false;
    } else if (handsSiteOn(call, role) || isHeldAnyway(call)) {
      boolean namesHeader = needs.footprint.site().kind() == Site.Kind.READ;
      out.effect(Shape.of("calls " + name, namesHeader ? given : times, ""));
    } else {
      return false;
    }
    return true;
  }

  /**
   * A timer hands its task one thing at most. What hands it more is the operation, and its
   * arguments are no delay.
   */
  private boolean tellsOutcome(Instruction.Call call) {
    List<Procedure> tasks =
        call.arguments().stream()
            .flatMap(argument -> Stream.ofNullable(out.at.tasks.get(argument)))
            .flatMap(OutsideSteps::bodiesMadeBy)
            .toList();
    return !tasks.isEmpty() && tasks.stream().allMatch(task -> task.parameters().size() > 1);
  }

  private static Stream<Procedure> bodiesMadeBy(Instruction.Definition maker) {
    if (maker instanceof Instruction.Call construction) {
      return construction.callee().type().stream().flatMap(type -> type.callbacks().stream());
    }
    return maker instanceof Instruction.Assign assign
            && assign.value() instanceof Expression.Lambda lambda
        ? Stream.of(lambda.procedure())
        : Stream.empty();
  }

  /** A call whose result is used may also just work something out of the value. */
  private boolean handsSiteOn(Instruction.Call call, OutsideCode.Role role) {
    Needs needs = out.needs;
    boolean computes =
        role == OutsideCode.Role.KEEPS
            || call.receiver() == null
            || Vocabulary.standsBeside(call)
            || JdkMethods.mayCall(call.callee().name())
            || needs.footprint.site().kind() == Site.Kind.READ;
    return !needs.waitsForSite
        && role != OutsideCode.Role.QUIET
        && call.arguments().stream().anyMatch(needs.carriers::contains)
        && (call.callee().isDiscarded() || !computes);
  }

  /** The operation has no name, so that it is free to change. */
  private Shape answer(Instruction.Call call, List<Shape> operands, boolean isOfSite) {
    String name = call.callee().name();
    boolean isQuestion = Vocabulary.standsBeside(call) || Vocabulary.givesSetting(call);
    if (!isOfSite
        && (out.needs.footprint.isOperation(call)
            || (isInAttempt() && !isQuestion && !asksResult(call)))) {
      return Shapes.RESULT;
    }
    List<Shape> all = new ArrayList<>(operands);
    if (Vocabulary.runsOut(call)) {
      all.add(Shape.of(Slot.TIME));
    }
    if (call.arguments().isEmpty()) {
      all.add(Shape.of(out.needs.property(Vocabulary.property(name))));
    } else if (operands.stream()
            .flatMap(
                key -> call.callee().name().endsWith("Property") ? key.parts() : Stream.of(key))
            .anyMatch(key -> key.constant instanceof String)
        && !isOfSite) {
      // It may look a setting up by its key.
      all.add(
          Shape.of(
              new Slot(Slot.Kind.LOCAL, "", new Slot.OfLocal(out.at.procedure, call.target()))));
    }
    return Shapes.call(call.receiver() == null ? call.callee().owner() : "", name, all);
  }

  /** {@code response.status()}: it asks something of a variable that the retry has set itself. */
  private boolean asksResult(Instruction.Call call) {
    Slot place = call.receiver() == null ? null : out.at.places.get(call.receiver());
    return call.arguments().isEmpty()
        && place != null
        && place.origin == null
        && out.needs.tree.effects().roleOf(call) != OutsideCode.Role.CALLS_BACK;
  }

  private boolean isInAttempt() {
    return out.catches().stream().anyMatch(clause -> clause.handler().takesFailures());
  }

  /** A setter, or what changes a collection or starts an object afresh. */
  private void changeReceiver(
      Instruction.Call call, Slot place, Shape receiver, List<Shape> arguments) {
    String name = call.callee().name();
    if (name.startsWith("set")
        && arguments.size() == 1
        && !Vocabulary.property(name).equals(name)) {
      out.store(out.needs.property(Vocabulary.property(name)), arguments.get(0), false);
    } else if (Vocabulary.resets(name)
        || (StandIns.knows(place.type)
            && !TypeNames.holdsSetting(place.type)
            && (call.callee().isDiscarded() || Vocabulary.takesItem(call))
            && out.needs.tree.effects().mayChangeOperands(call))) {
      out.store(
          place, Shape.of("after " + name, all(receiver, amountsAmong(arguments)), ""), false);
      if (place.origin instanceof Slot.OfField own
          && call.arguments().stream().anyMatch(out.needs.carriers::contains)) {
        out.needs.carriers.add(own.field());
      }
    }
  }

  private void onAtomic(
      Instruction.Call call, Slot place, Shape old, List<Shape> arguments, boolean isOfSite) {
    String name = call.callee().name();
    String verb = name.replaceFirst("^getAnd|AndGet$", "").toLowerCase(Locale.ROOT);
    if (!out.needs.tree.effects().mayChangeOperands(call) || name.endsWith("Value")) {
      out.define(call.target(), old, isOfSite);
      return;
    }
    Slot before = Objects.requireNonNull(out.set(Slot.temporary(old.type), old).target);
    List<Shape> results = calls.runFunctions(call, Shape.of(before), isOfSite);
    Shape next =
        switch (verb) {
          case "increment" -> Shapes.binary(Operator.PLUS, old, Shape.constant(1));
          case "decrement" -> Shapes.binary(Operator.MINUS, old, Shape.constant(1));
          case "add" -> Shapes.binary(Operator.PLUS, old, arguments.get(0));
          case "set", "lazyset" -> arguments.get(0);
          default ->
              verb.equals("update") && results.size() == 1
                  ? results.get(0)
                  : Shape.of(
                      "after " + verb,
                      Stream.of(List.of(old), arguments, results).flatMap(List::stream).toList(),
                      old.type);
        };
    if (call.arguments().stream().anyMatch(out.at.functions::containsKey)) {
      out.needs.slice.add(new Dependency.Result(call));
    }
    boolean keepsDelay = isOfSite || out.needs.carriers.contains(call.target());
    if (keepsDelay && place.origin instanceof Slot.OfField own) {
      out.needs.carriers.add(own.field());
    }
    out.store(place, next, keepsDelay);
    out.define(
        call.target(),
        name.endsWith("AndGet")
            ? Shape.of(place)
            : name.startsWith("getAnd")
                ? Shape.of(before)
                : Shape.of(name, all(Shape.of(before), arguments), ""),
        isOfSite);
  }

  /** With {@code new Random(42)}, all clients draw the same waits. */
  private boolean isSeeded(Instruction.Call draw) {
    return draw.receiver() != null
        && Sources.ofLocal(out.needs.tree, CallPath.ANY, out.at.procedure, draw.receiver())
            .value()
            .parts()
            .anyMatch(
                part ->
                    part.label.startsWith("new ")
                        && part.operands.size() == 1
                        && part.operands.get(0).constant instanceof Number);
  }

  private static boolean mayBeAmount(Shape operand) {
    if (operand.slot != null) {
      String type = operand.slot.type;
      return type.isEmpty()
          || type.endsWith("Unit")
          || type.equals("Date")
          || (TypeNames.holdsSetting(type) && !type.equals("String"));
    }
    return !(operand.constant instanceof String)
        && operand.constant != Nothing.NULL
        && !operand.label.startsWith("::")
        && (!operand.label.startsWith("new ") || operand.label.equals("new Date"))
        && !operand.label.endsWith(".currentThread")
        && Stream.of(Shapes.OBJECT, Shapes.MESSAGE, Shapes.FAILURE).noneMatch(operand::equals);
  }
}
