package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.DeclaredSettings.Given;
import dev.retrycensus.checker.ir.DeclaredSettings.Option;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Key;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Units;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Settings that code gets by a constant which holds their key and their default, as Flink's {@code
 * ConfigOption} does.
 */
final class OptionLookups {
  private final SettingSources sources;
  private final SettingFiles files;

  OptionLookups(SettingSources sources, SettingFiles files) {
    this.sources = sources;
    this.files = files;
  }

  /**
   * The value of such a constant carries its declaration, by which it is known wherever it is
   * passed.
   */
  Value marked(Field field, Value value) {
    return field.isStatic()
            && field.isFinal()
            && sources.program().settings().option(field).isPresent()
        ? value.at(new Value.Origin.InCode(field.span(), ""))
        : value;
  }

  Optional<Value> valueOf(Field constant) {
    return sources
        .program()
        .settings()
        .option(constant)
        .map(
            option ->
                set(option, constant.span()).orElseGet(() -> files.valueOf(option.byDefault())));
  }

  /** {@code OPTION.key()}; empty for any other call. */
  Optional<Value> key(Invocation call) {
    return asked(call, "key|getKey")
        .map(
            option ->
                Value.of(option.key()).at(new Value.Origin.InCode(option.field().span(), "")));
  }

  /** Empty unless the call asks an option for its default, or a config for an option's value. */
  Optional<Supplier<Value>> call(Invocation call) {
    Optional<Option> own = asked(call, "defaultValue|getDefault(Value)?");
    if (own.isPresent()) {
      return Optional.of(() -> files.valueOf(own.get().byDefault()));
    }
    Option option = optionIn(call.argument(0)).orElse(null);
    return option != null && looksUp(call)
        ? Optional.of(() -> answer(call, option))
        : Optional.empty();
  }

  private Value answer(Invocation call, Option option) {
    Optional<Value> set = set(option, call.span());
    if (asksForPresence(call)) {
      return set.map(value -> value.isKnown() ? Value.of(true) : value.obscured())
          .orElse(Value.of(false));
    }
    if (call.name().contains("Optional") || call.callee().resultType().equals("Optional")) {
      return set.map(value -> value.isKnown() ? Optionals.of(value) : value)
          .orElse(Optionals.of(Value.NULL));
    }
    return set.orElseGet(
            () ->
                call.arity() == 2
                    ? call.argument(1).byDefault(call.span())
                    : option.byDefault().value() == Nothing.NULL
                        ? Value.unknown(new Gap.Setting(option.key(), false))
                        : files.valueOf(option.byDefault()))
        .in(Units.inName(option.key()));
  }

  private Optional<Value> set(Option option, Span near) {
    return files
        .find(Key.spelled(option.key()), files.conversion(option.type(), near), near)
        .or(() -> overridden(option));
  }

  /** Each place where the tree sets it is a case, beside that in which none does. */
  private Optional<Value> overridden(Option option) {
    return sources
        .program()
        .settings()
        .overrides(option.key(), option.field().span())
        .match(
            all ->
                sources.pick(
                    option.field(),
                    Stream.concat(Stream.of(option.byDefault()), all.stream()).toList(),
                    one ->
                        one.equals(option.byDefault())
                            ? "with the default " + option.key()
                            : "as set in " + one.span().symbol()),
            Search.Stopped<Given>::new)
        .match(
            picked ->
                picked.stream()
                    .filter(one -> !one.equals(option.byDefault()))
                    .findFirst()
                    .map(files::valueOf),
            cutoff -> Optional.of(SettingFiles.stopped(cutoff)));
  }

  /**
   * A method of the tree counts only if its result has the option's own type variable, on which it
   * cannot calculate.
   */
  private boolean looksUp(Invocation call) {
    List<Procedure> targets = call.callee().targets();
    if (targets.isEmpty()) {
      return call.arity() <= 2 && (BoundWords.looksUpSetting(call.name()) || asksForPresence(call));
    }
    return call.arity() == 1
        && call.receiver() != null
        && targets.stream()
            .map(sources.program().settings()::typeOf)
            .map(
                result ->
                    result.type().name().equals("Optional") && result.arguments().size() == 1
                        ? result.arguments().get(0)
                        : result)
            .allMatch(result -> result.type().name().length() == 1);
  }

  private static boolean asksForPresence(Invocation call) {
    return Spelling.matches(call.name(), "contains(Key)?|has");
  }

  private Optional<Option> asked(Invocation call, String names) {
    Optional<Option> option =
        call.receiver() != null && call.arity() == 0 && Spelling.matches(call.name(), names)
            ? optionIn(call.receiver())
            : Optional.empty();
    return option.isPresent() && call.callee().targets().stream().allMatch(OptionLookups::onlyLoads)
        ? option
        : Optional.empty();
  }

  private static boolean onlyLoads(Procedure getter) {
    return getter.body().points().stream()
        .map(Point::instruction)
        .noneMatch(
            one ->
                one instanceof Instruction.Call
                    || (one instanceof Instruction.Assign assign
                        && assign.value() instanceof Expression.Binary));
  }

  private Optional<Option> optionIn(Value value) {
    return (!value.isKnown() || value.content() instanceof Instance)
            && value.origin() instanceof Value.Origin.InCode origin
        ? sources.program().settings().option(origin.span())
        : Optional.empty();
  }
}
