package dev.retrycensus.checker.cli;

import dev.retrycensus.registry.Labelled;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's value as it is spelled in the registry. */
final class Labels {
  private Labels() {}

  static <E extends Enum<E> & Labelled> ITypeConverter<E> of(Class<E> type) {
    return text ->
        Labelled.find(type, text.toLowerCase(Locale.ROOT))
            .orElseThrow(
                () ->
                    new TypeConversionException(
                        "'" + text + "' is none of " + String.join(", ", Labelled.labels(type))));
  }

  static LocalDate date(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw new TypeConversionException("'" + text + "' is no date such as 2031-03-31");
    }
  }
}
