package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Closure;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Driver;
import dev.retrycensus.checker.machine.Failure;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Items;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers the calls of one run that leave the tree, as far as their code is known. */
public final class StandIns {
  private static final Pattern KNOWN =
      Pattern.compile(
          "Atomic.*|Optional.*|.*(Supplier|Function|Operator|Predicate|Consumer|Iterator|Stream|Map)|Runnable|Callable|TimeUnit|Properties|Provider|Dynamic\\w+Property");

  private static final Map<String, Boolean> KNOWN_TYPES = new ConcurrentHashMap<>();

  private final Machine machine;
  private final PureCalls pure;
  private final Waits waits;
  private final Atomics atomics;
  private final Optionals optionals;
  private final Lists lists;
  private final Maps maps;
  private final Streams streams;
  private final Futures futures;
  private final KeyedSettings settings;
  private final LoadedProperties properties;
  private final Surroundings surroundings;

  /** In each list, the first that knows a call answers it. */
  private final List<StandIn> forAnyCall;

  private final List<StandIn> forFactories;
  private final List<StandIn> forConstructors;

  private interface StandIn {
    /** Null for a call that it does not know. */
    @Nullable Value answer(Invocation call);
  }

  public StandIns(Machine machine, Surroundings surroundings) {
    this.machine = machine;
    this.surroundings = surroundings;
    pure = new PureCalls(machine, surroundings);
    waits = new Waits(machine, surroundings);
    atomics = new Atomics(machine);
    optionals = new Optionals(machine, surroundings);
    streams = new Streams(machine);
    lists = new Lists(machine, streams);
    maps = new Maps(machine);
    futures = new Futures(machine, surroundings);
    settings = new KeyedSettings(surroundings);
    properties = new LoadedProperties(surroundings);
    forAnyCall =
        List.of(
            waits::clockOrThread,
            futures::call,
            optionals::call,
            this::make,
            this::onObject,
            pure::call,
            waits::call,
            this::open,
            settings::lookUp);
    forFactories = List.of(lists::make, maps::make, streams::make, this::assertion);
    forConstructors =
        List.of(
            atomics::construct,
            lists::construct,
            maps::construct,
            futures::construct,
            pure::construct,
            this::open,
            this::holder);
  }

  public KeyedSettings settings() {
    return settings;
  }

  /** Whether a value of this type may be one that a stand-in can look into. */
  public static boolean knows(String type) {
    return KNOWN_TYPES.computeIfAbsent(
        type,
        name ->
            TypeNames.isCollection(name)
                || TypeNames.isAmount(name)
                || KNOWN.matcher(name).matches());
  }

  public static Value iteratorOver(List<Value> items) {
    return Streams.over(items, Value.NULL);
  }

  /** The value in an atomic of this type; as it is for any other type. */
  public static Value holding(Value value, String type) {
    return Atomics.holding(value, type);
  }

  /** After how long a call with no source runs the task that it is handed, if it is told. */
  public static Optional<Value> delayOf(Invocation call) {
    return Waits.amountOf(call)
        .filter(
            amount ->
                amount.has(Trait.SITE)
                    || amount.millis() != null
                    || !amount.isKnown()
                    || Vocabulary.waits(call.call()));
  }

  /** Whether the first argument of {@code Type::method} is the receiver. */
  public static boolean takesReceiver(Callee callee, Value first) {
    return !JdkMethods.isStatic(callee.owner(), callee.name())
        && !Spelling.matches(callee.name(), "of.*|(completed|failed)Future|requireNonNull.*")
        && !(callee.owner().equals("Thread") && callee.name().equals("sleep"))
        && (!(first.content() instanceof Number)
            || Arithmetic.isNumber(callee.owner())
            || callee.owner().equals("Number"));
  }

  /** A static field of a type outside the tree. */
  public static Optional<Value> constant(FieldName field) {
    String name = field.name();
    Object known = JdkMethods.constant(field.owner(), name);
    if (known != null) {
      return Optional.of(Value.of(known));
    }
    return Optional.of(Value.of(new Symbol(name)).in(Units.inName(name)))
        .filter(any -> Names.isUpperCase(name));
  }

  /** Empty unless the call is one that is known. */
  public Optional<Value> call(Invocation call) {
    Value receiver = call.receiver();
    Value result;
    if (call.callee().dispatch() == Callee.Dispatch.NEW) {
      result = construct(call);
    } else if (receiver != null && receiver.content() instanceof Container container) {
      boolean isLost =
          container.spoiledBy().isPresent()
              && !(container instanceof Maps.Table table && Maps.isAnswerable(call, table));
      result = isLost ? Machine.contentOf(receiver).obscured() : on(call, container);
    } else {
      result = first(call, forAnyCall);
    }
    return Optional.ofNullable(result);
  }

  private @Nullable Value on(Invocation call, Container container) {
    Value result = null;
    if (container instanceof Atomics.Atomic atomic) {
      result = atomics.call(call, atomic);
    } else if (container instanceof Items items) {
      result = lists.call(call, items);
    } else if (container instanceof Maps.Table table) {
      result =
          first(call, List.of(any -> maps.call(call, table), any -> properties.load(call, table)));
    } else if (container instanceof Streams.Cursor cursor) {
      result = streams.call(call, cursor);
    }
    if (result != null) {
      return result;
    }
    // What is not known of a collection may change it.
    Value unknown =
        Value.lacking(
            new Gap.Stopped(Cutoff.at(call.span(), call.name() + " is not followed")),
            call.name(),
            call.arguments());
    if (!Vocabulary.onlyReads(call.name())) {
      container.spoil(unknown);
    }
    return call.operands().stream().reduce(unknown, Value::like);
  }

  private @Nullable Value make(Invocation call) {
    return call.receiver() != null ? null : first(call, forFactories);
  }

  private @Nullable Value construct(Invocation call) {
    Value made = first(call, forConstructors);
    if (made != null || !TypeNames.isException(call.name())) {
      return made;
    }
    Type type = call.callee().type().orElseThrow();
    return Value.of(new Failure(type.lineage(), type.isLineageKnown(), null));
  }

  /** Within a retry, opening a file may be the attempt. */
  private @Nullable Value open(Invocation call) {
    return machine.round() == null ? properties.open(call) : null;
  }

  private @Nullable Value holder(Invocation call) {
    return KeyedSettings.isDynamicProperty(call.name()) ? settings.lookUp(call) : null;
  }

  /** What every object, enum constant or function has. */
  private @Nullable Value onObject(Invocation call) {
    Value receiver = call.receiver();
    String name = call.name();
    if (name.equals("equals") && call.operands().size() == 2) {
      List<Value> both = call.operands();
      boolean isPlain =
          both.stream()
              .noneMatch(
                  one -> one.content() instanceof Instance object && object.constant == null);
      return isPlain
          ? machine.operators.apply(call.span(), Operator.EQUALS, both.get(0), both.get(1))
          : null;
    }
    if (receiver == null) {
      return name.equals("identity") ? Value.of(new Closure.Native(given -> given.get(0))) : null;
    }
    if (receiver.content() instanceof Instance object && object.constant != null) {
      return switch (name) {
        case "name", "toString" -> receiver.holding(object.constant.name());
        case "ordinal" -> receiver.holding(object.constant.ordinal().orElseThrow());
        default -> null;
      };
    }
    return receiver.content() instanceof Closure ? combine(call, receiver) : null;
  }

  private @Nullable Value combine(Invocation call, Value function) {
    Driver driver = machine.driver();
    Value other = call.argument(0);
    Function<List<Value>, Value> code =
        switch (call.name()) {
          case "andThen" ->
              given -> driver.apply(other, List.of(driver.apply(function, given, call)), call);
          case "compose" ->
              given -> driver.apply(function, List.of(driver.apply(other, given, call)), call);
          case "negate" ->
              given ->
                  machine.operators.apply(
                      call.span(),
                      Operator.XOR,
                      driver.apply(function, given, call),
                      Value.of(true));
          case "and", "or" ->
              given -> {
                Value first = driver.apply(function, given, call);
                boolean isOr = call.name().equals("or");
                return first.content().equals(isOr)
                    ? first
                    : machine.operators.apply(
                        call.span(),
                        isOr ? Operator.BINARY_OR : Operator.BINARY_AND,
                        first,
                        driver.apply(other, given, call));
              };
          default -> null;
        };
    return code == null ? null : Value.of(new Closure.Native(code));
  }

  /** {@code checkState(attempt < max)}, {@code requireNonNull(policy)}. */
  private @Nullable Value assertion(Invocation call) {
    if (call.arity() == 0) {
      return null;
    }
    Value first = call.argument(0);
    if (BoundWords.returnsItsArgument(call.name())) {
      return first;
    }
    if (!BoundWords.asserts(call.name())) {
      return null;
    }
    boolean holds =
        (first.isKnown() || machine.round() == null)
            ? !Boolean.FALSE.equals(first.content())
            : surroundings.choose(call, 2) == 0;
    if (!holds) {
      throw Thrown.of(IllegalStateException.class, call.span());
    }
    return Value.NONE;
  }

  private static @Nullable Value first(Invocation call, List<StandIn> standIns) {
    for (int i = 0; i < standIns.size(); i++) {
      Value result = standIns.get(i).answer(call);
      if (result != null) {
        return result;
      }
    }
    return null;
  }

  /** What the value holds, if it is an atomic. */
  public static Optional<Value> inAtomic(Value value) {
    return value.content() instanceof Atomics.Atomic atomic
        ? Optional.of(atomic.spoiledBy().orElse(atomic.values().get(0)))
        : Optional.empty();
  }
}
