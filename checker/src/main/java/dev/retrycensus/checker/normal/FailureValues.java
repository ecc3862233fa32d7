package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.Statuses;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.words.TypeNames;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction gives, as far as it tells one failure from another: what is worked out of an
 * HTTP status, what is asked of an exception, and which exception is made. Null is any other value.
 */
final class FailureValues {
  static final int OK = 200;
  static final int PAST_STATUSES = 600;
  private static final int FIRST_NOT_OK = 300;

  /** The exception that the code has caught, or is handed. */
  static final Known FAILURE = new Question("it", true);

  sealed interface Known {}

  record Constant(Object value, boolean isOfStatus) implements Known {}

  /** Something of the failure, in words; {@code holds} is false for the opposite. */
  record Question(String text, boolean holds) implements Known {}

  record Made(Type type) implements Known {}

  private final Tree tree;

  /** The statuses at which the code may begin to act otherwise. Each test of a status adds some. */
  final NavigableSet<Integer> bounds = new TreeSet<>(List.of(OK));

  /** The status that every reply has. */
  int status = OK;

  /** How often code has asked for it. */
  int statusReads;

  FailureValues(Tree tree) {
    this.tree = tree;
  }

  /** For a call, what its name says; its body may say more. */
  @Nullable Known of(Instruction.Definition step, Map<Local, Known> values) {
    if (step instanceof Instruction.Call call) {
      return ofCall(call, values);
    }
    if (step instanceof Instruction.LoadField load) {
      return ofField(load, values.get(load.object()));
    }
    Expression value = step instanceof Instruction.Assign assign ? assign.value() : null;
    if (value instanceof Expression.Const constant) {
      return new Constant(constant.value(), false);
    }
    if (value instanceof Expression.Copy || value instanceof Expression.Convert) {
      return values.get(value.operands().get(0));
    }
    if (value instanceof Expression.Binary binary) {
      return apply(binary.operator(), values.get(binary.left()), values.get(binary.right()));
    }
    if (value instanceof Expression.InstanceOf test
        && values.get(test.source()) instanceof Question asked) {
      return new Question(asked.text() + " is a " + test.type().name(), true);
    }
    return value instanceof Expression.Caught ? FAILURE : null;
  }

  private @Nullable Known ofCall(Instruction.Call call, Map<Local, Known> values) {
    String name = call.callee().name();
    if (call.callee().dispatch() == Callee.Dispatch.NEW) {
      return call.callee()
          .type()
          .filter(type -> type.lineage().stream().anyMatch(TypeNames::isException))
          .map(Made::new)
          .orElse(null);
    }
    Known receiver = values.get(call.receiver());
    if (call.receiver() != null && call.arguments().isEmpty()) {
      Constant own = receiver instanceof Constant known ? known : null;
      Object answer =
          own == null || own.value() instanceof Integer
              ? Statuses.answer(name, own == null ? status : (Integer) own.value(), own != null)
              : null;
      if (answer != null) {
        return own == null ? read(answer) : new Constant(answer, own.isOfStatus());
      }
    }
    List<@Nullable Known> operands = call.operands().stream().map(values::get).toList();
    if (operands.size() == 2 && name.equals("equals")) {
      return apply(Operator.EQUALS, operands.get(0), operands.get(1));
    }
    if (operands.size() == 2
        && name.equals("contains")
        && receiver instanceof Constant table
        && table.value() instanceof List<?> items) {
      return isAmong(operands.get(1), items);
    }
    return receiver instanceof Question asked && call.callee().targets().isEmpty()
        ? askedOf(asked, name, operands.subList(1, operands.size()))
        : null;
  }

  private @Nullable Known ofField(Instruction.LoadField load, @Nullable Known object) {
    if (load.object() != null && Statuses.namesStatus(load.field().name())) {
      return read(status);
    }
    if (object instanceof Question asked) {
      return askedOf(asked, load.field().name(), List.of());
    }
    Field field = load.field().field().orElse(null);
    Object value =
        field != null && field.isFinal() && TypeNames.isCollection(field.type())
            ? itemsOf(field)
            : constantOf(load);
    return value == null ? null : new Constant(value, false);
  }

  private Known read(Object answer) {
    statusReads++;
    for (int first = FIRST_NOT_OK; first < PAST_STATUSES; first += Statuses.CLASS) {
      bounds.add(first);
    }
    return new Constant(answer, true);
  }

  private @Nullable Known apply(Operator operator, @Nullable Known left, @Nullable Known right) {
    if (left instanceof Constant one && right instanceof Constant other) {
      return one.isOfStatus() || other.isOfStatus() || one.value() instanceof Boolean
          ? computed(operator, one, other)
          : null;
    }
    boolean isLeft = left instanceof Question;
    if (!((isLeft ? left : right) instanceof Question asked
        && (isLeft ? right : left) instanceof Constant given)) {
      return null;
    }
    if (operator == Operator.XOR) {
      return new Question(asked.text(), asked.holds() != given.value().equals(true));
    }
    String relation = operator.equates() ? " is " : " " + operator.symbol() + " ";
    return new Question(
        isLeft || operator.equates()
            ? asked.text() + relation + given.value()
            : given.value() + relation + asked.text(),
        operator != Operator.NOT_EQUALS);
  }

  private @Nullable Known computed(Operator operator, Constant left, Constant right) {
    Object named = left.isOfStatus() ? right.value() : left.value();
    if (named instanceof Symbol && operator.equates()) {
      return new Question("the status is " + named, operator == Operator.EQUALS);
    }
    if (operator == Operator.DIVIDE || operator == Operator.REMAINDER) {
      if (!(right.value() instanceof Integer by) || by == 0) {
        return null;
      }
    }
    addBoundsAt(named);
    Object result = Arithmetic.apply(operator, left.value(), right.value(), lost -> {});
    return result == null || result instanceof String
        ? null
        : new Constant(result, left.isOfStatus() || right.isOfStatus());
  }

  private @Nullable Known isAmong(@Nullable Known value, List<?> items) {
    if (value instanceof Constant code && code.isOfStatus()) {
      items.forEach(this::addBoundsAt);
      return items.stream().allMatch(Integer.class::isInstance) || items.contains(code.value())
          ? new Constant(items.contains(code.value()), true)
          : new Question("the status is in " + items, true);
    }
    return value instanceof Question asked
        ? new Question(asked.text() + " is in " + items, true)
        : null;
  }

  private void addBoundsAt(Object value) {
    if (value instanceof Integer code) {
      Stream.of(code, code + 1)
          .filter(bound -> bound >= FIRST_NOT_OK && bound < PAST_STATUSES)
          .forEach(bounds::add);
    }
  }

  /** The cause of the cause is as good as the cause, so that a walk along them ends. */
  private static Known askedOf(Question object, String name, List<@Nullable Known> arguments) {
    String step =
        name
            + arguments.stream()
                .map(one -> one instanceof Constant given ? given.value().toString() : "...")
                .collect(Collectors.joining(", ", "(", ")"));
    return object.text().contains(step)
        ? object
        : new Question(object.equals(FAILURE) ? step : object.text() + "." + step, true);
  }

  /** The constants in its initializer, in order; null if it has none. */
  private @Nullable List<Object> itemsOf(Field table) {
    List<Object> items =
        table.initializers().stream()
            .flatMap(initializer -> initializer.body().points().stream())
            .map(
                point ->
                    point.instruction() instanceof Instruction.LoadField load
                        ? constantOf(load)
                        : point.instruction() instanceof Instruction.Assign assign
                                && assign.value() instanceof Expression.Const item
                            ? item.value()
                            : null)
            .filter(Objects::nonNull)
            .sorted(Comparator.comparing(Object::toString))
            .toList();
    return items.isEmpty() ? null : items;
  }

  private @Nullable Object constantOf(Instruction.LoadField load) {
    return Statuses.named(load.field())
        .map(Object.class::cast)
        .or(() -> Sources.constantOf(load, tree).map(shape -> shape.constant))
        .orElse(null);
  }
}
