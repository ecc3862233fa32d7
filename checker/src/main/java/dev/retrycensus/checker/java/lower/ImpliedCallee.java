package dev.retrycensus.checker.java.lower;

import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Type;
import java.util.List;
import java.util.Optional;

/** A call that the source does not spell, such as {@code hasNext} in a for-each loop. */
record ImpliedCallee(Dispatch dispatch, String name, Optional<Type> type, List<Procedure> targets)
    implements Callee {

  /** A method of whatever the receiver is. */
  static Callee method(String name) {
    return new ImpliedCallee(Dispatch.VIRTUAL, name, Optional.empty(), List.of());
  }

  /** One of these, on the caller's own object. */
  static Callee exactly(List<Procedure> targets) {
    return new ImpliedCallee(Dispatch.EXACT, "", Optional.empty(), targets);
  }

  @Override
  public String owner() {
    return "";
  }

  @Override
  public String receiverName() {
    return "";
  }

  @Override
  public String argumentName(int index) {
    return "";
  }

  @Override
  public boolean isDiscarded() {
    return dispatch == Dispatch.EXACT;
  }

  @Override
  public String resultType() {
    return "";
  }

  @Override
  public Search<Procedure> implementations() {
    return Search.of(targets);
  }
}
