package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.KeyedSettings;
import dev.retrycensus.checker.builtins.SettingSources;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What config files and annotations give to a setting, under every profile. It runs no code. */
public final class ConfiguredValues implements SettingSources {
  private final Tree tree;
  private final Picks picks;
  private final Map<Object, Picks.Pick> met = new LinkedHashMap<>();

  /** A value, and where it is given. */
  public record Configured(Object value, String path, int line) {}

  private ConfiguredValues(Tree tree, Picks picks) {
    this.tree = tree;
    this.picks = picks;
  }

  /** For a field or a parameter; {@code owner} is the class that a framework may bind. */
  public static List<Configured> injected(
      Tree tree, Declaration variable, String type, @Nullable Type owner) {
    return all(tree, variable.span(), settings -> settings.injected(variable, type, owner));
  }

  /** For a lookup by key; {@code arguments} are its constants. */
  public static List<Configured> lookedUp(Tree tree, Point call, List<Value> arguments) {
    Frame frame = new Frame(call.procedure(), null, null, null);
    Invocation lookup =
        new Invocation((Instruction.Call) call.instruction(), frame, null, arguments);
    return all(tree, call.span(), settings -> Optional.ofNullable(settings.lookUp(lookup)));
  }

  private static List<Configured> all(
      Tree tree, Span near, Function<KeyedSettings, Optional<Value>> lookup) {
    return Cases.of(
            new Slice(Slice.Reach.NEAR),
            new Budget(near, Budget.STEPS),
            picks -> {
              ConfiguredValues sources = new ConfiguredValues(tree, picks);
              Optional<Value> value = lookup.apply(new KeyedSettings(sources));
              picks.met(sources.met);
              return value.flatMap(ConfiguredValues::placed);
            })
        .stream()
        .map(Cases.Case::value)
        .toList();
  }

  private static Optional<Configured> placed(Value value) {
    Object content = value.content() instanceof Symbol symbol ? symbol.name() : value.content();
    return Optional.ofNullable(value.origin())
        .filter(any -> value.isKnown() && !value.isNull())
        .map(origin -> new Configured(content, origin.path(), origin.line()));
  }

  @Override
  public <T> Search<T> pick(Object key, List<T> options, Function<T, String> name) {
    return picks.among(key, options, name, met);
  }

  @Override
  public Optional<Value> assumed(String name, String type) {
    return Optional.empty();
  }

  @Override
  public boolean mayHaveEntries(Invocation lookup) {
    return false;
  }

  @Override
  public Configuration configuration() {
    return tree.configuration();
  }

  @Override
  public Program program() {
    return tree.program();
  }
}
