package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Clock;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Items;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.HeaderAccessor;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.model.HttpDate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which HTTP clients hand out a header. The reply has the probe and a Date, and no
 * other advice.
 */
public final class Headers {
  private final String name;
  private final @Nullable String header;
  private final Runnable onRead;
  private final Runnable onParsed;

  /**
   * {@code header} is the value of the one that is called {@code name}; null if the reply has none.
   */
  public Headers(String name, @Nullable String header, Runnable onRead, Runnable onParsed) {
    this.name = name;
    this.header = header;
    this.onRead = onRead;
    this.onParsed = onParsed;
  }

  /** {@code RetryAfter.read(headers, now)} of this project's model. */
  public static boolean readsWithModel(Invocation call, Program program) {
    return call.name().equals("read")
        && call.callee().owner().equals("RetryAfter")
        && program.refersTo(call.span(), "dev.retrycensus.model");
  }

  /** A header's text stands for the object that a library keeps it in. */
  public static Optional<Value> partOf(Invocation call, Value text, String name) {
    return switch (call.arity() == 0 ? Names.property(call.name()) : "") {
      case "value" -> Optional.of(text);
      case "key", "name" -> Optional.of(Value.of(name));
      default -> Optional.empty();
    };
  }

  /** Over all the reply's headers. */
  public static Value iterator(@Nullable String header) {
    return Streams.over(
        Stream.ofNullable(header).map(text -> Value.of(text).with(Trait.SITE)).toList(),
        Value.NULL);
  }

  /**
   * No classpath says whether an accessor gives a text, a list or an Optional, but the call on its
   * result does.
   *
   * @throws Thrown where that is a call on null
   */
  public static Value shapedFor(Invocation call, Value header, boolean mayBeEmptyList) {
    if (!header.has(Trait.SITE) || !(header.isNull() || header.content() instanceof String)) {
      return header;
    }
    if (PassThroughCalls.isOfOptional(call.name())) {
      return Optionals.of(header);
    }
    if (header.isNull() && !mayBeEmptyList) {
      throw Thrown.fault(new NullPointerException(), call.span());
    }
    return header.isNull() || PassThroughCalls.isOfList(call.name())
        ? header.holding(new Items("", header.isNull() ? List.of() : List.of(header)))
        : header;
  }

  /** Empty unless the call asks for the header, for other advice, or for the Date. */
  public Optional<Value> answer(Invocation call, boolean isSite, boolean hasSource) {
    HeaderAccessor accessor =
        HeaderAccessor.of(call.name())
            .orElse(
                !hasSource && HeaderWords.looksUpHeader(call.name()) ? HeaderAccessor.VALUE : null);
    if (accessor == null) {
      return Optional.empty();
    }
    if (isSite && call.arity() == 0) {
      onRead.run();
      return Optional.of(answer(accessor, header, Value.NULL, call).with(Trait.SITE));
    }
    for (int i = 0; i < call.arity(); i++) {
      String asked = nameIn(call.argument(i));
      Value fallback = i + 1 < call.arity() ? call.argument(i + 1) : Value.NULL;
      if (asked.equalsIgnoreCase(name)) {
        onRead.run();
        return Optional.of(answer(accessor, header, fallback, call).with(Trait.SITE));
      }
      if (asked.equalsIgnoreCase("date")
          && (accessor == HeaderAccessor.VALUE || accessor == HeaderAccessor.OPTIONAL)) {
        return Optional.of(answer(accessor, HttpDate.format(Clock.START), fallback, call));
      }
      if (asked.contains("-") && HeaderWords.namesAdvice(asked)) {
        return Optional.of(answer(accessor, null, fallback, call));
      }
    }
    return Optional.empty();
  }

  private static String nameIn(Value argument) {
    if (argument.content() instanceof Symbol constant
        && HeaderWords.isLibraryConstant(constant.name())) {
      return constant.name().replace('_', '-').replaceFirst("^.*(RETRY-AFTER(-MS)?).*$", "$1");
    }
    return argument.content() instanceof String text ? text : "";
  }

  private Value answer(
      HeaderAccessor accessor, @Nullable String value, Value otherwise, Invocation call) {
    Optional<String> text = Optional.ofNullable(value);
    Optional<Instant> date = text.flatMap(one -> HttpDate.parse(one, Clock.START));
    return switch (accessor) {
      case VALUE ->
          text.map(Value::of)
              .orElse(otherwise)
              .at(new Value.Origin.InCode(call.span(), call.name()));
      case OPTIONAL -> Optionals.of(text.map(Value::of).orElse(Value.NULL));
      case LIST -> Value.of(new Items("", text.stream().map(Value::of).toList()));
      case PRESENCE -> Value.of(text.isPresent());
      case OPTIONAL_NUMBER ->
          Optionals.of(
              text.map(
                      one ->
                          parsed(Optional.ofNullable(CommonMath.tryParse(one)))
                              .orElseThrow(
                                  () -> Thrown.fault(new NumberFormatException(one), call.span())))
                  .orElse(Value.NULL));
      case NUMBER -> parsed(text.map(CommonMath::tryParse)).orElse(otherwise);
      case DATE -> parsed(date.map(point -> CommonTimes.asType(point, "Date"))).orElse(Value.NULL);
      case INSTANT -> parsed(date).orElse(Value.NULL);
      case EPOCH_MILLIS -> parsed(date.map(Instant::toEpochMilli)).orElse(otherwise);
      case STRICT_EPOCH_MILLIS ->
          text.isEmpty()
              ? Value.of(-1L)
              : parsed(date.map(Instant::toEpochMilli))
                  .orElseThrow(
                      () ->
                          Thrown.fault(
                              new IllegalArgumentException(value + " is no date"), call.span()));
    };
  }

  private Optional<Value> parsed(Optional<?> result) {
    result.ifPresent(any -> onParsed.run());
    return result.map(Value::of);
  }
}
