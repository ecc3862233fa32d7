package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Operator;
import java.util.List;
import java.util.stream.Stream;

/** Makes the steps for an instruction that works a value out, loads it or stores it. */
final class ValueSteps {
  private final GraphBuilder out;
  private final Needs needs;

  ValueSteps(GraphBuilder out, Needs needs) {
    this.out = out;
    this.needs = needs;
  }

  void assign(Instruction.Assign assign) {
    Expression value = assign.value();
    Local target = assign.target();
    if (value instanceof Expression.Captured variable) {
      Slot slot = out.at.slotOf(variable, target);
      out.at.places.put(target, slot);
      Activation.Function own = out.at.function;
      Local outer = out.at.capturedAs(variable.name()).orElse(null);
      if (own != null && outer != null && own.maker().functions.containsKey(outer)) {
        out.at.functions.put(target, own.maker().functions.get(outer));
      }
      out.define(
          target, GraphBuilder.valueIn(slot), outer != null && needs.carriers.contains(outer));
      return;
    }
    if (value instanceof Expression.Copy copy) {
      out.pass(copy.source(), out.at, target);
      if (!target.isNamed()) {
        out.at.places.put(
            target, out.at.places.getOrDefault(copy.source(), out.at.slotOf(copy.source())));
      }
    } else if (value instanceof Expression.Lambda lambda) {
      out.at.functions.put(
          target, new Activation.Function(List.of(lambda.procedure()), out.at, lambda.captures()));
    } else if (value instanceof Expression.Reference reference) {
      out.at.functions.put(
          target, new Activation.Function(reference.call().callee().targets(), out.at, List.of()));
    } else if (value instanceof Expression.Caught) {
      out.at.procedure.body().blocks().stream()
          .flatMap(block -> out.clausesOf(block).stream())
          .filter(handler -> handler.block().equals(out.point.block()))
          .findFirst()
          .ifPresent(handler -> out.at.thrownTypes.put(target, handler.types()));
    }
    Shape shape = Shapes.of(value, value.operands().stream().map(out::read).toList());
    boolean passesOn =
        value instanceof Expression.Binary binary
            ? !binary.operator().orders()
                && !binary.operator().equates()
                && !isTimeLeft(binary, shape)
            : value instanceof Expression.Convert || value instanceof Expression.NewArray;
    out.define(
        target, shape, passesOn && value.operands().stream().anyMatch(needs.carriers::contains));
  }

  /** What is left of a delay goes on into the timers of other code. */
  private boolean isTimeLeft(Expression.Binary binary, Shape shape) {
    return !needs.received.isEmpty()
        && binary.operator() == Operator.MINUS
        && shape.operands.stream().allMatch(operand -> operand.constant == null);
  }

  void access(Instruction instruction) {
    List<Shape> operands = instruction.operands().stream().map(out::read).toList();
    if (instruction instanceof Instruction.LoadField load) {
      Field field = load.field().field().orElse(null);
      Shape constant = Sources.constantOf(load, needs.tree).orElse(null);
      Slot slot = slotOf(load.field());
      out.at.places.put(load.target(), slot);
      boolean isReceived = field != null && needs.received.contains(field);
      if (isReceived || needs.carriers.contains(field)) {
        needs.relays.add(load.target());
      }
      Shape value =
          isReceived
              ? Shapes.DELAY
              : constant != null
                  ? constant
                  : field != null
                      ? GraphBuilder.valueIn(slot)
                      : Shape.of(
                          "." + load.field().name(),
                          Stream.concat(operands.stream(), Stream.of(Shape.of(slot))).toList(),
                          "");
      out.define(load.target(), value, needs.relays.contains(load.target()));
    } else if (instruction instanceof Instruction.StoreField store) {
      boolean isOfSite =
          needs.carriers.contains(store.value()) || out.isSite(needs.footprint.site());
      store.field().field().filter(any -> isOfSite).ifPresent(needs.carriers::add);
      out.store(
          slotOf(store.field()),
          operands.get(operands.size() - 1),
          isOfSite && !needs.relays.contains(store.value()));
    } else if (instruction instanceof Instruction.LoadIndex load) {
      out.define(
          load.target(), Shape.of("element", operands, ""), needs.carriers.contains(load.array()));
    } else if (instruction instanceof Instruction.StoreIndex store
        && out.at.places.containsKey(store.array())) {
      out.store(
          out.at.places.get(store.array()),
          Shape.of("stored", operands, ""),
          needs.carriers.contains(store.value()));
    }
  }

  private Slot slotOf(FieldName name) {
    return name.field().map(needs::slotOf).orElseGet(() -> needs.property(name.name()));
  }
}
