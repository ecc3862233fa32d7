package dev.retrycensus.checker.effects;

import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Procedure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a procedure may do, with all that it calls.
 *
 * @param waits other than within a retry of its own
 * @param callsBack whether it may run a function that it was given
 * @param works whether it makes a call out of the tree that can fail
 * @param retries whether it waits within a retry of its own
 * @param steps whether it counts a field up or down
 * @param compares whether it asks which of two amounts is larger, or if two are equal
 * @param cutoff null unless the search stopped short, so that it may do anything else too
 */
public record Effects(
    boolean waits,
    boolean callsBack,
    boolean throwsOwn,
    boolean works,
    boolean retries,
    boolean readsClock,
    boolean steps,
    boolean compares,
    Set<Procedure> procedures,
    Map<String, List<FieldName>> stores,
    Map<String, List<FieldName>> loads,
    @Nullable Cutoff cutoff) {

  public boolean isComplete() {
    return cutoff == null;
  }

  /** Whether it only hands out what a field or a constant holds, or little more. */
  public boolean isGetter() {
    return procedures.size() <= 3 && !works && !waits && stores.isEmpty() && isComplete();
  }

  /** Whether a store was found. */
  public boolean writes(Field field) {
    return isAmong(field, stores);
  }

  public boolean reads(Field field) {
    return isAmong(field, loads);
  }

  /** A mention on an object of no known type may mean any field of its name. */
  private static boolean isAmong(Field field, Map<String, List<FieldName>> mentions) {
    for (FieldName mention : mentions.getOrDefault(field.name(), List.of())) {
      if (mention.field().orElse(field).equals(field)) {
        return true;
      }
    }
    return false;
  }
}
