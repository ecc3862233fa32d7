package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the sender's method {@code send}, from the template of a shape. */
final class Repetition {
  /** Each has its template in {@code oracle/shapes.txt}. */
  enum Shape {
    FOR,
    WHILE,
    DO,
    FLAG,
    LABELLED,
    FINALLY,
    SLEEPS_FIRST,
    FIRST_TRY,
    RECURSION,
    RECURSION_BY_HELPER,
    TASK,
    ANONYMOUS_TASK,
    SCHEDULED_LAMBDA,
    FUTURE_EXCEPTIONALLY,
    FUTURE_HANDLE,
    FUTURE_WHEN_COMPLETE;

    boolean isFuture() {
      return name().startsWith("FUTURE");
    }
  }

  private static final Map<Shape, String> TEMPLATES = templates();

  private final Draft draft;
  private final Operation operation;
  private final Round round;
  private final Sleep sleep;
  private final List<Parameter> signature;
  private final List<Variable> state;
  private Optional<Variable> lifted = Optional.empty();
  private String sleeping = "";

  Repetition(
      Draft draft, Operation operation, Round round, Sleep sleep, List<Parameter> signature) {
    this.draft = draft;
    this.operation = operation;
    this.round = round;
    this.sleep = sleep;
    this.signature = signature;
    this.state = new ArrayList<>(round.state());
  }

  static Shape draw(Choices choices) {
    return choices.pick(Shape.FOR, Shape.WHILE, Shape.DO, Shape.RECURSION, Shape.TASK);
  }

  void write(Shape shape) {
    String template = TEMPLATES.get(shape);
    if (template.contains("$sleep")) {
      // It may add to the signature, which comes first in the template.
      sleeping = sleep.blocking();
    }
    if (shape == Shape.FOR || (template.contains("$again") && !draft.choices().oneIn(4))) {
      lifted = state.stream().filter(one -> one.name().equals(Counter.PLAIN)).findFirst();
      lifted.ifPresent(state::remove);
    }
    draft.add(Draft.SENDER, JavaText.fill(template, this::hole));
  }

  private String hole(String name) {
    Limit limit = round.limit();
    return switch (name) {
      case "parameters" -> Parameter.declared(signature);
      case "arguments" -> Parameter.passedOn(signature);
      case "keptFields" -> Parameter.fields("private final", signature);
      case "keep" -> Parameter.stored(signature);
      case "locals" -> Variable.locals(state);
      case "fields" -> Variable.fields(state);
      case "initialize" -> Variable.assignments(state);
      case "scheduler" ->
          "private final ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(1);";
      case "forInit" -> lifted.map(counter -> "int attempt = " + counter.initial()).orElse("");
      case "forStep" -> round.step();
      case "roundParameters" ->
          withCounter(Parameter.declared(signature), counter -> "int attempt");
      case "first" -> withCounter(Parameter.passedOn(signature), Variable::initial);
      case "same" -> withCounter(Parameter.passedOn(signature), Variable::name);
      case "again" -> withCounter(Parameter.passedOn(signature), counter -> "attempt + 1");
      case "call" -> operation.call();
      case "try" -> operation.opening();
      case "failed" -> operation.onFailure();
      case "end" -> operation.closing();
      case "goesOn" -> limit.goesOn();
      case "orThrow" -> giveUp(operation.rethrow());
      case "orReturn" -> giveUp("return;");
      case "orBreak" -> giveUp("break rounds;");
      case "orFail" -> giveUp("return CompletableFuture.<String>failedFuture(error);");
      case "orComplete" -> giveUp("{\nresult.completeExceptionally(error);\nreturn;\n}");
      case "delay" -> lines(round.delay(), sleep.aside());
      case "step" -> (lifted.isPresent() || round.step().isEmpty()) ? "" : round.step() + ";";
      case "sleep" -> sleeping;
      case "unit" -> round.scale().unit();
      default -> throw new IllegalArgumentException("a template has no hole $" + name);
    };
  }

  private String giveUp(String statement) {
    Limit limit = round.limit();
    return limit.equals(Limit.NONE) ? "" : "if (" + limit.givesUp() + ") " + statement;
  }

  private String withCounter(String list, Function<Variable, String> counter) {
    return lifted.map(counter).map(last -> list.isEmpty() ? last : list + ", " + last).orElse(list);
  }

  private static Map<Shape, String> templates() {
    try (InputStream in = Repetition.class.getResourceAsStream("/oracle/shapes.txt")) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).split("(?m)^=== ", -1))
          .skip(1)
          .map(section -> section.split("\\R", 2))
          .collect(toMap(parts -> Shape.valueOf(parts[0]), parts -> parts[1]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
