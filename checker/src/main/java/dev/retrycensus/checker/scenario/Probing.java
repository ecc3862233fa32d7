package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Clock;
import dev.retrycensus.checker.machine.Value;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a run is given to find out what becomes of a Retry-After.
 *
 * @param name the header that the site reads
 * @param comparesName whether the site holds that against the names of all the reply's headers
 * @param header its value; null if the reply has none
 * @param handedOver for a run that starts after the read, what that left in fields; else null
 * @param reader the procedure that left it there; else null
 * @param returned for a run that starts at the call of a strategy, what that answered; else null
 */
record Probing(
    String name,
    boolean comparesName,
    @Nullable String header,
    @Nullable Map<Field, Optional<Value>> handedOver,
    @Nullable Procedure reader,
    @Nullable Value returned) {
  Probing with(@Nullable String other) {
    return new Probing(name, comparesName, other, handedOver, reader, returned);
  }

  /** A field with no value is one that this probe left as it was. */
  Probing after(Procedure read, Map<Field, Optional<Value>> kept) {
    return new Probing(name, comparesName, header, kept, read, null);
  }

  Probing afterAnswer(Value result) {
    return new Probing(name, comparesName, header, Map.of(), null, result);
  }

  Probing sending(Probe probe) {
    return with(probe.header(Clock.START).orElse(null));
  }
}
