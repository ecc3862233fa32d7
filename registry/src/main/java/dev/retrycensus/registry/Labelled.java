package dev.retrycensus.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An enum whose constants are spelled in files and on the command line as {@code like-this}. */
public interface Labelled {
  String name();

  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant with exactly this label. */
  static <E extends Enum<E> & Labelled> Optional<E> find(Class<E> type, String label) {
    for (E constant : type.getEnumConstants()) {
      // The length spares most constants the making of their label, thousands of times in a read.
      if (constant.name().length() == label.length() && constant.label().equals(label)) {
        return Optional.of(constant);
      }
    }
    return Optional.empty();
  }

  /** Every label of the enum, in the order of declaration. */
  static <E extends Enum<E> & Labelled> List<String> labels(Class<E> type) {
    List<String> labels = new ArrayList<>();
    for (E constant : type.getEnumConstants()) {
      labels.add(constant.label());
    }
    return labels;
  }
}
