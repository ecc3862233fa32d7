package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the bodies of procedures, instruction by instruction. */
public final class Machine {
  public final Clock clock;
  public final Operators operators = new Operators(this);
  public final Variation variation = new Variation();

  /** Whether it has drawn a random number. */
  public boolean drew;

  /** Whether a count was so low that it made an exponent or an index negative. */
  public boolean raisedToNegativePower;

  private final Driver driver;
  private final Budget budget;
  private final boolean drawsLow;
  private @Nullable Round round;

  /** With {@code drawsLow}, each random draw gives its least value, and not its largest. */
  public Machine(Driver driver, Clock clock, Budget budget, boolean drawsLow) {
    this.driver = driver;
    this.clock = clock;
    this.budget = budget;
    this.drawsLow = drawsLow;
  }

  /** Java's own first value for a variable of this type. */
  public static Value defaultOf(String type) {
    if (type.equals("boolean")) {
      return Value.of(false);
    }
    return Arithmetic.isNumber(type) && Character.isLowerCase(type.charAt(0))
        ? Value.of(Arithmetic.convert(0, type, lost -> {}))
        : Value.NULL;
  }

  public Driver driver() {
    return driver;
  }

  /** The one that is under way; null while code only sets the retry up. */
  public @Nullable Round round() {
    return round;
  }

  public void round(@Nullable Round next) {
    round = next;
  }

  public Number draw(Number least, Number most) {
    drew = true;
    return drawsLow ? least : most;
  }

  /** Gives the frame's parameters their values. */
  public void bind(Frame frame, List<Value> arguments) {
    Procedure procedure = frame.procedure;
    List<Local> parameters = procedure.body().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Local parameter = parameters.get(i);
      Value given = i < arguments.size() ? arguments.get(i) : Value.NONE;
      Span at = procedure.parameters().get(i).span();
      boolean isPacked =
          arguments.size() == parameters.size()
              && (given.content() instanceof Items || !given.isKnown());
      if (procedure.isVarArgs() && i == parameters.size() - 1 && !isPacked) {
        String type = parameter.type().replaceFirst("\\[]$", "");
        given = array(type, arguments.subList(Math.min(i, arguments.size()), arguments.size()), at);
      }
      assign(frame, parameter, given, false, at);
    }
  }

  /** Runs a frame whose parameters are bound. */
  public Value run(Frame frame) {
    Block next = frame.block;
    while (true) {
      try {
        next = driver.arrive(frame, next);
        if (next == null) {
          return frame.result;
        }
        frame.block = next;
        List<Instruction> instructions = next.instructions();
        budget.spend(instructions.size());
        for (int i = 0; i < instructions.size() - 1; i++) {
          execute(frame, instructions.get(i));
        }
        next = leave(frame, next.end());
        if (next == null) {
          return frame.result;
        }
      } catch (Thrown thrown) {
        Block.Handler handler =
            frame.block.handlers().stream()
                .filter(thrown::isTakenBy)
                .findFirst()
                .orElseThrow(() -> thrown);
        frame.caught = thrown.exception;
        driver.caught(frame, handler, thrown);
        next = handler.block();
      }
    }
  }

  /** Puts a value into a cell. {@code key} is the same for the variable in every round. */
  public Value write(Object key, Cell cell, Value value, boolean updates) {
    Value before = cell.value;
    cell.value = value;
    if (round != null) {
      variation.wrote(key, cell, before, updates, round);
    }
    return cell.value;
  }

  public Value element(Span code, Value table, Value index) {
    Cell cell = cellOf(code, table, index);
    return cell == null
        ? Value.from(null, "[]", List.of(contentOf(table), index))
        : cell.value.like(index).like(table);
  }

  /** The value itself or, for a container whose content is lost, why that is. */
  public static Value contentOf(Value value) {
    return value.content() instanceof Container container
        ? container.spoiledBy().map(because -> because.like(value)).orElse(value)
        : value;
  }

  /** The nearest object of this type around the frame; empty if the run has not seen it. */
  public static Optional<Value> self(Frame frame, @Nullable Type type) {
    return self(frame, frame.self, type);
  }

  /** The same, with {@code own} in the place of the frame's object. */
  public static Optional<Value> self(Frame frame, @Nullable Value own, @Nullable Type type) {
    for (Value self = own; self != null; ) {
      if (!(self.content() instanceof Instance object)) {
        return type == null || frame.procedure.owner().isA(type)
            ? Optional.of(self)
            : Optional.empty();
      }
      if (type == null || object.type().isA(type)) {
        return Optional.of(self);
      }
      self = object.outer();
      if (self != null && !(self.content() instanceof Instance)) {
        return Optional.of(self)
            .filter(any -> object.type().outer().filter(around -> around.isA(type)).isPresent());
      }
    }
    return Optional.empty();
  }

  private @Nullable Block leave(Frame frame, Instruction.End end) {
    if (end instanceof Instruction.Goto jump) {
      return jump.next();
    }
    if (end instanceof Instruction.Branch branch) {
      return driver.branch(frame, branch, frame.get(branch.condition()));
    }
    if (end instanceof Instruction.Throw thrown) {
      throw new Thrown(driver.computed(frame, end, frame.get(thrown.value())), thrown.span());
    }
    Local result = ((Instruction.Return) end).value();
    frame.result =
        result == null
            ? Value.NONE
            : driver.computed(
                frame,
                end,
                operators.convert(frame.get(result), frame.procedure.resultType(), end.span()));
    return null;
  }

  private void execute(Frame frame, Instruction instruction) {
    if (instruction instanceof Instruction.Definition definition) {
      Value value = driver.computed(frame, definition, valueOf(frame, definition));
      boolean updates = definition instanceof Instruction.Assign assign && assign.updates();
      assign(frame, definition.target(), value, updates, definition.span());
    } else if (instruction instanceof Instruction.StoreField store) {
      Value value = driver.computed(frame, store, frame.get(store.value()));
      driver.store(frame, store, store.object() == null ? null : frame.get(store.object()), value);
    } else if (instruction instanceof Instruction.StoreIndex store) {
      Value array = frame.get(store.array());
      Value index = frame.get(store.index());
      Cell cell = cellOf(store.span(), array, index);
      if (array.content() instanceof Items items && cell != null) {
        write(
            cell,
            cell,
            operators.convert(frame.get(store.value()), items.elementType(), store.span()),
            store.updates());
      } else if (array.content() instanceof Items items) {
        items.spoil(index.obscured());
      } else if (store.updates() && round != null) {
        driver.need(array);
      }
    }
  }

  private void assign(Frame frame, Local local, Value value, boolean updates, Span at) {
    if (!local.isNamed()) {
      frame.set(local, value);
      return;
    }
    Value before = frame.get(local);
    Cell cell =
        frame.set(local, driver.bound(frame, local, operators.convert(value, local.type(), at)));
    if (round != null) {
      variation.wrote(local, cell, before, updates, round);
    }
  }

  private Value valueOf(Frame frame, Instruction.Definition definition) {
    if (definition instanceof Instruction.Assign assign) {
      return evaluate(frame, assign.value(), assign.span());
    }
    if (definition instanceof Instruction.LoadField load) {
      Value object = load.object() == null ? null : frame.get(load.object());
      if (object != null && contentOf(object).content() instanceof Items items) {
        return Value.of(items.cells().size()).like(object);
      }
      return driver.load(frame, load, object == null ? null : contentOf(object));
    }
    if (definition instanceof Instruction.LoadIndex load) {
      return element(load.span(), frame.get(load.array()), frame.get(load.index()));
    }
    Instruction.Call call = (Instruction.Call) definition;
    frame.calling = call;

    return driver.call(
        new Invocation(
            call,
            frame,
            call.receiver() == null ? null : frame.get(call.receiver()),
            values(frame, call.arguments())));
  }

  private Value evaluate(Frame frame, Expression expression, Span span) {
    if (expression instanceof Expression.Copy copy) {
      return frame.get(copy.source());
    } else if (expression instanceof Expression.Const constant) {
      return new Value(constant.value(), 0, null, new Value.Origin.InCode(span, ""));
    } else if (expression instanceof Expression.Binary binary) {
      return operators.apply(
          span, binary.operator(), frame.get(binary.left()), frame.get(binary.right()));
    } else if (expression instanceof Expression.Convert convert) {
      Value value = frame.get(convert.source());
      return convert.onlyWidens() && value.content() instanceof Number number
          ? value.holding(
              Arithmetic.promote(number, Arithmetic.convert(0, convert.type(), lost -> {})))
          : operators.convert(value, convert.type(), span);
    } else if (expression instanceof Expression.This self) {
      return self(frame, self.type()).orElse(Value.NONE);
    } else if (expression instanceof Expression.Captured variable) {
      Value value = frame.captured == null ? null : frame.captured.get(variable.name());
      return value == null ? Value.NONE : value;
    } else if (expression instanceof Expression.InstanceOf test) {
      return Operators.instanceOf(frame.get(test.source()), test.type());
    } else if (expression instanceof Expression.Lambda lambda) {
      return Value.of(
          new Closure.Lambda(lambda.procedure(), frame.self, frame.capture(lambda.captures())));
    } else if (expression instanceof Expression.Reference reference) {
      Local bound = reference.call().receiver();
      return Value.of(
          new Closure.Reference(reference.call(), bound == null ? null : frame.get(bound), frame));
    } else if (expression instanceof Expression.NewArray array) {
      return newArray(frame, array, span);
    } else if (expression instanceof Expression.Opaque opaque) {
      Value unknown = Value.unknown(new Gap.Stopped(Cutoff.at(span, opaque.reason())));
      clock.sleep(unknown);
      return unknown;
    }
    return frame.caught;
  }

  private Value newArray(Frame frame, Expression.NewArray array, Span span) {
    if (array.length() == null) {
      return array(array.elementType(), values(frame, array.items()), span);
    }
    Value length = frame.get(array.length());
    if (!(length.content() instanceof Integer size)) {
      return length.obscured();
    }
    if (size < 0 || size > Items.MOST) {
      return Value.unknown(
          new Gap.Stopped(Cutoff.at(span, "an array has more than " + Items.MOST + " items")));
    }
    Value zero = array.elementType().equals("[]") ? Value.NONE : defaultOf(array.elementType());
    return array(array.elementType(), Collections.nCopies(size, zero), span);
  }

  private Value array(String type, List<Value> items, Span span) {
    return Value.of(
        new Items(type, items.stream().map(item -> operators.convert(item, type, span)).toList()));
  }

  private @Nullable Cell cellOf(Span code, Value table, Value index) {
    if (!(contentOf(table).content() instanceof Items items
        && index.content() instanceof Integer at)) {
      return null;
    }
    raisedToNegativePower |= at < 0;
    operators.gauge(code, Round.Gauge.Kind.REMAINDER, at, index);
    if (at < 0 || at >= items.cells().size()) {
      throw Thrown.fault(
          new ArrayIndexOutOfBoundsException("index " + at + " is outside the table"), code);
    }
    return items.cells().get(at);
  }

  private static List<Value> values(Frame frame, List<Local> locals) {
    List<Value> values = new ArrayList<>(locals.size());
    for (Local local : locals) {
      values.add(frame.get(local));
    }
    return values;
  }
}
