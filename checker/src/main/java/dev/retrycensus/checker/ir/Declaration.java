package dev.retrycensus.checker.ir;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Something that has a name, and may have annotations. */
public interface Declaration {
  String name();

  Span span();

  List<Annotation> annotations();

  default Optional<Annotation> annotation(String name) {
    for (Annotation one : annotations()) {
      if (one.name().equals(name)) {
        return Optional.of(one);
      }
    }
    return Optional.empty();
  }

  /** {@code attributes} are those whose values are constants, as text. */
  record Annotation(String name, Map<String, String> attributes, Span span) {
    public Optional<String> attribute(String key) {
      return Optional.ofNullable(attributes.get(key));
    }
  }

  /** {@code type} is as declared, without type arguments; empty where the code does not say. */
  record Parameter(String name, String type, Span span, List<Annotation> annotations)
      implements Declaration {}
}
