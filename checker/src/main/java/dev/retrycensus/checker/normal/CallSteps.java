package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.scenario.ConfiguredValues;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the steps for a call of the tree: it is inlined, or is the retry over again, or there only
 * remains that it may fail.
 */
final class CallSteps {
  static final Shape INTERRUPTS = Shape.of("interrupts");
  static final Shape AGAIN = Shape.of("again");
  static final Shape WHICH_ONE = Shape.of("which one");

  private final GraphBuilder out;
  private final Inlining inlining;
  private final OutsideSteps outside;

  CallSteps(GraphBuilder out) {
    this.out = out;
    inlining = new Inlining(out);
    outside = new OutsideSteps(out, this);
  }

  void add(Instruction.Call call) {
    Needs needs = out.needs;
    Shape receiver = call.receiver() == null ? null : out.read(call.receiver());
    List<Shape> arguments = call.arguments().stream().map(out::read).toList();
    Activation.Function function =
        call.receiver() == null ? null : out.at.functions.get(call.receiver());
    if (call.callee().dispatch() == Callee.Dispatch.NEW) {
      call.callee().type().ifPresent(type -> out.at.thrownTypes.put(call.target(), List.of(type)));
    }
    boolean hasBody = call.callee().targets().stream().anyMatch(Procedure::hasBody);
    if (hasBody && call.callee().targets().stream().anyMatch(needs.received::contains)) {
      needs.relays.add(call.target());
      out.define(call.target(), Shapes.DELAY, true);
      return;
    }
    boolean isDeclared =
        out.at.procedure.body().definitionsOf(call.target()).stream()
            .anyMatch(point -> point.is(call) && ConfiguredValues.isDeclared(needs.tree, point));
    if (isDeclared || isKnownSetting(call, arguments)) {
      out.define(
          call.target(),
          Shape.of(
              new Slot(
                  Slot.Kind.LOCAL,
                  isDeclared ? "" : call.callee().resultType(),
                  new Slot.OfLocal(out.at.procedure, call.target()))),
          false);
      return;
    }
    List<Procedure> callees =
        function != null && !hasBody
            ? function.targets().stream()
                .filter(one -> inlining.isWorthInlining(one, call))
                .toList()
            : inlining.calleesOf(call);
    if (needs.isInPieces && callees.stream().anyMatch(inlining::isPiece)) {
      refer(callees, call, arguments);
    } else if (!callees.isEmpty()) {
      inline(callees, function, call, arguments);
    } else if (call.callee().targets().isEmpty()
        || (!hasBody && call.callee().implementations().match(List::isEmpty, cutoff -> false))) {
      outside.add(call, receiver, arguments);
    } else {
      skip(call, arguments);
    }
  }

  /**
   * Inlines the functions that are handed to code which is not, where they bear on the retry.
   * Returns what they give.
   */
  List<Shape> runFunctions(Instruction.Call call, Shape given, boolean isOfSite) {
    Needs needs = out.needs;
    List<Shape> results = new ArrayList<>();
    Set<Procedure> unnamed = new LinkedHashSet<>(needs.footprint.enteredFrom(call));
    for (Local argument : call.arguments()) {
      Activation.Function function = out.at.functions.get(argument);
      for (Procedure target : function == null ? List.<Procedure>of() : function.targets()) {
        unnamed.remove(target);
        if (target.hasBody() && (isOfSite || inlining.isWorthInlining(target, call))) {
          results.add(runFunction(target, function, given, isOfSite));
          if (needs.carriers.contains(target)) {
            needs.carriers.add(call.target());
          }
        }
      }
    }
    unnamed.forEach(target -> runFunction(target, null, given, false));
    return results;
  }

  /** What it throws does not come back. */
  private Shape runFunction(
      Procedure target, Activation.@Nullable Function function, Shape given, boolean isOfSite) {
    Step after = Step.label();
    Slot result = Slot.temporary("");
    List<Local> parameters = target.body().parameters();
    Activation callee =
        new Activation(
            target, out.at, function, new Activation.Exit(after, result, List.of(), after));
    if (isOfSite) {
      out.needs.carriers.addAll(parameters);
    }
    enter(
        callee,
        parameters.stream()
            .map(one -> TypeNames.isException(one.type()) ? Shapes.FAILURE : given)
            .toList());
    return Shape.of(result);
  }

  /**
   * A setting that is looked up by its key is held by its value, and not by the code that fetches
   * it.
   */
  private boolean isKnownSetting(Instruction.Call call, List<Shape> arguments) {
    Set<Value> values = out.needs.footprint.steadyValues(call.target());
    return !values.isEmpty()
        && values.stream().allMatch(value -> value.amount() != null && value.origin() != null)
        && arguments.stream().limit(2).anyMatch(key -> key.constant instanceof String)
        && call.callee().targets().stream().noneMatch(out.needs::leadsToSite);
  }

  private void inline(
      List<Procedure> callees,
      Activation.@Nullable Function function,
      Instruction.Call call,
      List<Shape> arguments) {
    Needs needs = out.needs;
    Activation caller = out.at;
    Activation.Exit exit =
        new Activation.Exit(
            Step.label(), Slot.temporary(""), out.catches(), caller.exit.uncaught());
    out.settlePending(any -> true);
    if (call.callee().dispatch() == Callee.Dispatch.NEW) {
      startAfresh(call.callee().type().orElseThrow());
    }
    for (int option = 0; option < callees.size(); option++) {
      Procedure procedure = callees.get(option);
      Step other = Step.label();
      if (option + 1 < callees.size()) {
        Step own = Step.label();
        out.branch(WHICH_ONE, own, other);
        out.resumeAt(own);
      }
      Activation callee = new Activation(procedure, caller, function, exit);
      List<Local> parameters = procedure.body().parameters();
      // A method reference may take its receiver from the first argument.
      int skipped = function == null ? 0 : Math.max(0, arguments.size() - parameters.size());
      List<Shape> given = new ArrayList<>(arguments.subList(skipped, arguments.size()));
      for (int i = 0; i < Math.min(parameters.size(), given.size()); i++) {
        Local argument = call.arguments().get(skipped + i);
        out.pass(argument, callee, parameters.get(i));
        Slot place = caller.places.get(argument);
        if (place != null && place.isAtomic()) {
          callee.slots.put(parameters.get(i), place);
        }
      }
      if (procedure.isVarArgs() && given.size() >= parameters.size() - 1) {
        List<Shape> rest = given.subList(parameters.size() - 1, given.size());
        Shape packed = Shape.of("array", rest, "");
        rest.clear();
        given.add(packed);
      }
      if (!enter(callee, given)) {
        out.jump(exit.after());
      }
      out.resumeAt(other);
    }
    out.resumeAt(exit.after());
    boolean isObject = call.callee().dispatch() == Callee.Dispatch.NEW;
    out.define(
        call.target(),
        isObject ? Shapes.OBJECT : Shape.of(Objects.requireNonNull(exit.result())),
        callees.stream().anyMatch(needs.carriers::contains));
  }

  /**
   * Returns false for a procedure that is running already: the graph then goes back to its start,
   * or goes on.
   */
  private boolean enter(Activation callee, List<Shape> given) {
    Activation running = out.at.running(callee.procedure).orElse(null);
    List<Local> parameters = callee.procedure.body().parameters();
    int count = Math.min(parameters.size(), given.size());
    if (running == null) {
      for (int i = 0; i < count; i++) {
        if (!callee.slots.containsKey(parameters.get(i))) {
          out.set(callee.slotOf(parameters.get(i)), given.get(i));
        }
      }
      out.inline(callee);
      return true;
    }
    Step back = Step.label();
    Step onward = Step.label();
    out.branch(AGAIN, back, onward);
    out.resumeAt(back);
    List<Slot> held =
        given.stream()
            .limit(count)
            .map(value -> Objects.requireNonNull(out.set(Slot.temporary(""), value).target))
            .toList();
    for (int i = 0; i < count; i++) {
      out.set(running.slotOf(parameters.get(i)), Shape.of(held.get(i)));
    }
    if (running.caller == null || out.needs.leadsToSite(callee.procedure)) {
      out.effect(AGAIN);
    }
    out.jump(running.start);
    out.resumeAt(onward);
    return false;
  }

  /** What the callees do stands in their own pieces. Here they may give anything. */
  private void refer(List<Procedure> callees, Instruction.Call call, List<Shape> arguments) {
    Needs needs = out.needs;
    for (Procedure callee : callees) {
      out.addPiece(callee);
      List<Local> parameters = callee.body().parameters();
      for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
        if (needs.carriers.contains(call.arguments().get(i))) {
          needs.carriers.add(parameters.get(i));
        }
      }
    }
    String name = call.callee().name();
    out.mayThrow(
        out.effect(Shape.of("runs " + name, OutsideSteps.amountsAmong(arguments), "")),
        Block.Handler::takesFailures);
    runFunctions(call, Shapes.RESULT, false);
    out.define(
        call.target(),
        Shape.of("answer of " + name, Shape.of(Slot.TIME)),
        callees.stream().anyMatch(needs.carriers::contains));
  }

  /** The counts of a new object start at zero. */
  private void startAfresh(Type type) {
    for (Field field : List.copyOf(out.needs.slice.fields())) {
      if (!field.isStatic()
          && !field.isFinal()
          && type.isA(field.owner())
          && TypeNames.isNumber(field.type())
          && !TypeNames.isException(type.name())) {
        out.set(out.needs.slotOf(field), Shape.constant(0));
      }
    }
  }

  private void skip(Instruction.Call call, List<Shape> arguments) {
    Needs needs = out.needs;
    List<Declaration.Parameter> parameters = call.callee().targets().get(0).parameters();
    List<Shape> amounts =
        IntStream.range(0, Math.min(parameters.size(), arguments.size()))
            .filter(
                i ->
                    TypeNames.isAmount(parameters.get(i).type())
                        || parameters.get(i).type().endsWith("Unit")
                        || needs.carriers.contains(call.arguments().get(i)))
            .mapToObj(arguments::get)
            .toList();
    boolean takesTask = call.arguments().stream().anyMatch(out.at.tasks::containsKey);
    if (inlining.carriesSite(call)
        || takesTask
        || needs.isMarked(call)
        || outside.isHeldAnyway(call)) {
      out.effect(
          Shape.of(
              call.callee().targets().get(0).isPrivate()
                  ? "hands on"
                  : "calls " + call.callee().name(),
              amounts,
              ""));
    }
    runFunctions(call, Shapes.RESULT, false);
    if (out.isInRound()
        && !out.catches().isEmpty()
        && call.callee().dispatch() == Callee.Dispatch.VIRTUAL
        && mayFail(call)) {
      out.mayFail();
    }
    needs.openCalls.put(call.span(), call);
    out.define(
        call.target(),
        inlining.isDemanded(call) && call.callee().dispatch() == Callee.Dispatch.NEW
            ? Shapes.OBJECT
            : Shapes.RESULT.from(call.span()),
        false);
  }

  private boolean mayFail(Instruction.Call call) {
    return !out.mayGoRound()
        || call.callee().targets().stream()
            .anyMatch(
                one -> {
                  Effects effects = out.needs.effectsOf(one);
                  return !one.hasBody()
                      || effects.works()
                      || effects.throwsOwn()
                      || effects.callsBack()
                      || !effects.isComplete();
                });
  }
}
