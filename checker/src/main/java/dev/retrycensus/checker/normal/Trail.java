package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.scenario.ConfiguredValues;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The code and the settings that a normal form is made from, so that a later change can be pointed
 * at.
 */
public final class Trail {
  private final Set<Span> code = new LinkedHashSet<>();
  private final Set<ConfiguredValues.Configured> settings = new LinkedHashSet<>();

  public Set<Span> code() {
    return code;
  }

  public Set<ConfiguredValues.Configured> settings() {
    return settings;
  }

  void add(Shape shape) {
    code.addAll(shape.sources());
  }

  void add(ConfiguredValues.Configured setting) {
    settings.add(setting);
  }

  /** Notes where a value is written down: here for a config file, and else in {@code spans}. */
  void add(Value value, List<Span> spans) {
    if (value.origin() instanceof Value.Origin.InCode own) {
      spans.add(own.span());
    } else if (value.origin() != null) {
      settings.add(
          new ConfiguredValues.Configured(
              value.content(), value.origin().path(), value.origin().line()));
    }
  }
}
