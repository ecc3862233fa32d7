package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.InjectedSettings;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the stores that are part of making an object, so that a run which makes it has seen them.
 */
final class ObjectSetUp {
  private static final int MOST_COPIES = 4;

  private final Program program;

  ObjectSetUp(Program program) {
    this.program = program;
  }

  /** Whether it runs as a part of the object's construction, and at no other time. */
  boolean isSetUp(Point access) {
    Procedure procedure = access.procedure();
    return procedure.isConstruction()
        || (procedure.kind() == Procedure.Kind.METHOD
            && program
                .callers(procedure)
                .match(
                    all ->
                        !all.isEmpty()
                            && all.stream()
                                .allMatch(
                                    use ->
                                        use.procedure().isConstruction()
                                            && use.procedure().owner().isA(procedure.owner())),
                    cutoff -> false));
  }

  /**
   * Whether the store, or each call of its setter, is made on an object that the same method has
   * constructed.
   */
  boolean isOfMaker(Point writer, Field field) {
    Procedure setter = writer.procedure();
    if (field.isStatic()) {
      return false;
    }
    if (writer.instruction() instanceof Instruction.StoreField store
        && isFresh(writer, store.object())) {
      return true;
    }
    return setter.kind() == Procedure.Kind.METHOD
        && SharedState.isSetter(writer)
        && setter.annotations().isEmpty()
        && program
            .callers(setter)
            .match(
                all ->
                    !all.isEmpty()
                        && all.stream()
                            .allMatch(
                                use ->
                                    Instruction.callIn(use.instruction())
                                        .filter(
                                            call ->
                                                call.receiver() == null
                                                    ? isSetUp(use)
                                                    : isFresh(use, call.receiver()))
                                        .isPresent()),
                cutoff -> false);
  }

  private static boolean isFresh(Point use, @Nullable Local object) {
    Body body = use.procedure().body();
    Local held = object;
    for (int copies = 0;
        held != null
            && copies < MOST_COPIES
            && !body.parameters().contains(held)
            && body.definitionsOf(held).size() == 1;
        copies++) {
      Instruction definition = body.definitionsOf(held).get(0).instruction();
      if (definition instanceof Instruction.Call call) {
        return call.callee().dispatch() == Callee.Dispatch.NEW;
      }
      held =
          definition instanceof Instruction.Assign assign
                  && assign.value() instanceof Expression.Copy copy
              ? copy.source()
              : null;
    }
    return false;
  }

  /** Whether a framework calls it as it sets the object up, and no code does. */
  boolean isOnlyInjected(Procedure method) {
    return (InjectedSettings.isInjected(method) || method.name().equals("afterPropertiesSet"))
        && program.callers(method).match(List::isEmpty, cutoff -> false);
  }
}
