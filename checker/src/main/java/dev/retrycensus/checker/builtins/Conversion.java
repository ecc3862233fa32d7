package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.DeclaredSettings.TypeUse;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Items;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Framework;
import dev.retrycensus.checker.words.TypeNames;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the text of a setting becomes a value.
 *
 * @param item that of a list's items, or of what an Optional or a provider holds
 * @param unit of a bare number for a duration, if an annotation gives it
 */
record Conversion(
    String type, @Nullable Conversion item, Framework framework, @Nullable TimeUnit unit) {
  private static final Set<String> TRUE = Set.of("true", "on", "yes", "1");
  private static final Set<String> FALSE = Set.of("false", "off", "no", "0");

  static Conversion to(String type, Framework framework) {
    return new Conversion(type, null, framework, null);
  }

  static Conversion to(TypeUse use, Framework framework, @Nullable TimeUnit unit) {
    String type = use.type().name();
    Conversion item =
        use.arguments().size() == 1
            ? to(use.arguments().get(0), framework, unit)
            : Spelling.matches(type, "Optional(Int|Long|Double)")
                ? to(type.substring("Optional".length()).toLowerCase(Locale.ROOT), framework)
                : null;
    return new Conversion(type, item, framework, unit);
  }

  static boolean isList(String type) {
    return type.endsWith("[]")
        || Spelling.matches(type, "(Array|Linked)?List|(Linked)?(Hash)?Set|Collection|Iterable");
  }

  boolean isOptional() {
    return type.startsWith("Optional");
  }

  /**
   * Empty where the framework would refuse the text, or the tool cannot tell what it makes of it.
   */
  Optional<Value> apply(String text, Value.Origin origin) {
    if (text.contains("${") || text.contains("#{")) {
      return Optional.empty();
    }
    if (item == null) {
      return scalar(text.strip()).map(content -> Value.of(content).at(origin));
    }
    if (isList(type)) {
      List<Optional<Value>> items =
          text.isBlank()
              ? List.of()
              : Stream.of(text.split(",", -1)).map(one -> item.apply(one, origin)).toList();
      return Optional.of(listOf(items.stream().flatMap(Optional::stream).toList()).at(origin))
          .filter(any -> !items.contains(Optional.empty()));
    }
    // A provider stands for what it provides, since `get()` on a setting gives that setting.
    return item.apply(text, origin)
        .map(value -> isOptional() ? Optionals.of(value).at(origin) : value);
  }

  Value listOf(List<Value> values) {
    Items items =
        new Items(
            item == null ? "" : item.type,
            type.endsWith("Set") ? values.stream().distinct().toList() : values);
    items.isSet = type.endsWith("Set");
    return Value.of(items);
  }

  private Optional<Object> scalar(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (type.equals("Duration")) {
      return (unit == null ? framework.duration(text) : Configuration.duration(text, unit))
          .map(Object.class::cast);
    }
    if (type.equals("String")) {
      return Optional.of(text);
    }
    if (TypeNames.isBoolean(type)) {
      return Optional.<Object>of(TRUE.contains(lower))
          .filter(any -> TRUE.contains(lower) || FALSE.contains(lower));
    }
    if (TypeNames.isNumber(type)) {
      return number(text);
    }
    String name = text.toUpperCase(Locale.ROOT).replace('-', '_');
    return Optional.of(
            Objects.requireNonNullElse(JdkMethods.constant(type, name), (Object) new Symbol(name)))
        .filter(any -> Spelling.matches(type, "[A-Z]\\w*") && name.matches("[A-Z]\\w*"));
  }

  /**
   * A leading zero may be octal or not, by the file's format and its quotes, so it is left open.
   */
  private Optional<Object> number(String text) {
    if (!text.matches("[+-]?((0|[1-9][\\d_]*)(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?")) {
      return Optional.empty();
    }
    try {
      BigDecimal exact = new BigDecimal(text.replace("_", ""));
      Number converted = Arithmetic.convert(exact.doubleValue(), type, lost -> {});
      if (!Arithmetic.isWhole(converted)) {
        return Optional.of(converted);
      }
      long whole = exact.longValueExact();
      return Optional.<Object>of(Arithmetic.convert(whole, type, lost -> {}))
          .filter(fitted -> ((Number) fitted).longValue() == whole);
    } catch (ArithmeticException | NumberFormatException doesNotFit) {
      return Optional.empty();
    }
  }
}
