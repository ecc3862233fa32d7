package dev.retrycensus.checker.ir;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The searches for what code declares about settings. {@code near} is any code of the tree. */
public interface DeclaredSettings {
  String BY_JACKSON = "Jackson";

  /** {@code value} is a constant, or the {@link Point} that works it out. */
  record Given(Object value, Span span) {}

  /**
   * A constant that stands for a setting, such as {@code key("retries").intType().defaultValue(3)}.
   *
   * @param byDefault its value is {@link Nothing#NULL} if it has none
   */
  record Option(String key, String type, Given byDefault, Field field) {}

  /** A type as a declaration writes it. An array's one argument is its element type. */
  record TypeUse(Type type, List<TypeUse> arguments) {}

  /** A class with an annotation, or a method with one and the class that it returns. */
  record Annotated(Declaration.Annotation annotation, Type type, @Nullable Procedure method) {}

  /** The defaults with which a setting's key is declared. {@code origin} is where it is spelled. */
  Search<Given> defaults(String key, Span origin);

  /** What is bound to the name in this annotation: by a config field, a provider or a module. */
  Search<Given> named(String name, Span annotation);

  /** What {@code System.setProperty} gives to the key. */
  Search<Given> systemProperty(String key, Span near);

  Optional<Option> option(Field constant);

  /** As {@link #option(Field)}, by the field's span. */
  Optional<Option> option(Span declaration);

  /**
   * What calls such as {@code config.set(OPTION, 5)} and {@code map.put(KEY, 5)} give to a key.
   * {@code origin} is where it is spelled.
   */
  Search<Given> overrides(String key, Span origin);

  /**
   * A call that binds a class to a prefix, as Spring's {@code Binder} does, counts as an annotation
   * {@code Binder}, and the header of a class that Dropwizard binds as {@link #BY_JACKSON}.
   */
  List<Annotated> annotated(Set<String> annotations, Span near);

  /** The class of the tree that has this qualified name, with its header for an annotation. */
  Optional<Annotated> classNamed(String name, Span near);

  /** Of a field, a parameter or a method's result. */
  TypeUse typeOf(Declaration declaration);
}
