package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.BoundTypes;
import dev.retrycensus.checker.builtins.KeyedSettings;
import dev.retrycensus.checker.builtins.Optionals;
import dev.retrycensus.checker.builtins.SettingSources;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.DeclaredSettings;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Items;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** What config files and annotations give to a setting, under every profile. It runs no code. */
public final class ConfiguredValues implements SettingSources {
  private final Tree tree;
  private final Picks picks;
  private final Map<Object, Picks.Pick> met = new LinkedHashMap<>();

  /** What the answer rests on, which stands for it if that is no plain value. */
  private final List<Configured> consulted = new ArrayList<>();

  /** A value, or the {@link Point} that works it out, and where it is given. */
  public record Configured(Object value, String path, int line) {
    /** Whether it is a setting as it is written, which stands for a value that is not known. */
    public boolean isText() {
      return value instanceof Symbol;
    }
  }

  private ConfiguredValues(Tree tree, Picks picks) {
    this.tree = tree;
    this.picks = picks;
  }

  public static List<Configured> injected(Tree tree, Field field) {
    return all(
        tree,
        field.span(),
        settings -> settings.ofOption(field).or(() -> settings.binding().anywhere(field)));
  }

  public static List<Configured> injected(
      Tree tree, Procedure procedure, Declaration.Parameter parameter) {
    return all(
        tree, parameter.span(), settings -> settings.binding().anywhere(procedure, parameter));
  }

  /**
   * For a call that gives a setting; {@code arguments} are its constants. None for any other call.
   */
  public static List<Configured> lookedUp(Tree tree, Point point, List<Value> arguments) {
    Instruction.Call call = (Instruction.Call) point.instruction();
    Invocation keyed =
        new Invocation(call, new Frame(point.procedure(), null, null, null), null, arguments);
    boolean hasKey =
        arguments.stream()
            .limit(2)
            .anyMatch(
                key ->
                    key.content() instanceof String
                        || (key.content() instanceof Unknown term
                            && term.operator() == Operator.PLUS));
    return all(
        tree,
        point.span(),
        settings -> {
          Invocation own = withOptions(settings, point, arguments);
          return settings
              .keyOfOption(own)
              .or(() -> settings.byDeclaration(own).map(Supplier::get))
              .or(() -> Optional.ofNullable(hasKey ? settings.lookUp(keyed) : null));
        });
  }

  /** Whether the call gives a setting that an option or an accessor declares. */
  public static boolean isDeclared(Tree tree, Point point) {
    KeyedSettings settings = new KeyedSettings(new ConfiguredValues(tree, Picks.first()));
    int arity = ((Instruction.Call) point.instruction()).arguments().size();
    return settings
        .byDeclaration(withOptions(settings, point, Collections.nCopies(arity, Value.NONE)))
        .isPresent();
  }

  private static Invocation withOptions(
      KeyedSettings settings, Point point, List<Value> arguments) {
    Instruction.Call call = (Instruction.Call) point.instruction();
    List<Value> given = new ArrayList<>(arguments);
    if (!given.isEmpty()) {
      given.set(0, marked(settings, point, call.arguments().get(0), given.get(0)));
    }
    return new Invocation(
        call,
        new Frame(point.procedure(), null, null, null),
        call.receiver() == null ? null : marked(settings, point, call.receiver(), Value.NONE),
        given);
  }

  private static Value marked(KeyedSettings settings, Point call, Local operand, Value value) {
    List<Point> definitions = call.procedure().body().definitionsOf(operand);
    return definitions.size() == 1
            && definitions.get(0).instruction() instanceof Instruction.LoadField load
        ? load.field().field().map(field -> settings.marked(field, value)).orElse(value)
        : value;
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
              return value.map(one -> placed(one, near).map(List::of).orElse(sources.consulted));
            })
        .stream()
        .flatMap(one -> one.value().stream())
        .distinct()
        .toList();
  }

  private static Optional<Configured> placed(Value value, Span near) {
    Value.Origin origin =
        Objects.requireNonNullElse(value.origin(), new Value.Origin.InCode(near, ""));
    return Optional.of(value)
        .filter(any -> !value.isNull())
        .flatMap(ConfiguredValues::plain)
        .map(content -> new Configured(content, origin.path(), origin.line()));
  }

  /** A list as a text; empty for what has no content to go by. */
  private static Optional<Object> plain(Value value) {
    Object content = value.content();
    if (content instanceof Optionals.Maybe maybe) {
      return Optional.ofNullable(maybe.held()).flatMap(ConfiguredValues::plain);
    }
    if (content instanceof Items items) {
      List<Optional<Object>> all = items.values().stream().map(ConfiguredValues::plain).toList();
      return Optional.<Object>of(all.toString()).filter(any -> !all.contains(Optional.empty()));
    }
    return Optional.of(content instanceof Symbol symbol ? symbol.name() : content)
        .filter(any -> Reads.isPlain(content));
  }

  @Override
  public void consulted(Configuration.Entry entry) {
    consulted.add(
        new Configured(
            new Symbol(Configuration.relaxed(entry.key()) + "=" + entry.value()),
            entry.path(),
            entry.line()));
  }

  @Override
  public void consulted(DeclaredSettings.Given given) {
    consulted.add(new Configured(given.value(), given.span().path(), given.span().line()));
  }

  @Override
  public Value valueAt(Point code) {
    consulted.add(new Configured(code, code.span().path(), code.span().line()));
    return Value.NONE;
  }

  @Override
  public BoundTypes boundTypes() {
    return tree.boundTypes();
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
