package dev.retrycensus.checker.cli;

import dev.retrycensus.conformance.trace.TraceModel;
import java.util.Arrays;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a MODEL argument. */
final class ModelName implements ITypeConverter<TraceModel> {
  static final String DESCRIPTION = "retry-after, deadline or replay.";

  @Override
  public TraceModel convert(String name) {
    return Arrays.stream(TraceModel.values())
        .filter(model -> model.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "no model is called '" + name + "'; use " + DESCRIPTION));
  }
}
