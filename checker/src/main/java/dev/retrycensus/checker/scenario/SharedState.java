package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.BoundTypes;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the rest of the tree, or a framework, may have put into a field before the retry reads it.
 */
final class SharedState {

  private final Run run;

  SharedState(Run run) {
    this.run = run;
  }

  /**
   * For a field that no code has stored to. A framework may, if the object is not the run's own.
   */
  Value unwritten(Field field, boolean isShared) {
    boolean isBox =
        Arithmetic.isNumber(field.type()) && Character.isUpperCase(field.type().charAt(0));
    boolean isPlain = field.annotations().isEmpty() && field.owner().annotations().isEmpty();
    if (field.annotations().isEmpty()
        && (!isShared || ((isBox || field.type().equals("boolean")) && isPlain))) {
      return Machine.defaultOf(field.type());
    }
    Optional<Value> injected = run.standIns.settings().injection().injected(field);
    if (injected.isPresent()) {
      return injected.get();
    }
    return !isShared
            || writers(field).stream().anyMatch(this::isOwn)
            || (field.type().equals("int") && run.subject.tree().fields().isStepped(field))
            || isFilledWhereMade(field)
        ? Machine.defaultOf(field.type())
        : Value.unknown(new Gap.Setting(field.name(), false));
  }

  /** Whether any code but an initializer may change the collection that the field holds. */
  boolean isChangedAfterStart(Field field) {
    return run.subject
        .tree()
        .fields()
        .changers(field)
        .match(
            all -> all.stream().anyMatch(reader -> !reader.procedure().isConstruction()),
            cutoff -> true);
  }

  /** Whether it changes as other code runs, so that no construction says what it holds. */
  boolean isOthersState(Field field) {
    if (field.isFinal()
        || run.trace.stored.contains(field.name())
        || run.subject.repetition().passes(field.owner())) {
      return false;
    }
    for (Point writer : writers(field)) {
      if (!writer.procedure().isConstruction()
          && !isSetter(writer)
          && !isOfTheRead(writer)
          && !looksUp(writer)
          && !setUp().isSetUp(writer)
          && !setUp().isOfMaker(writer, field)) {
        return true;
      }
    }
    return false;
  }

  /** Whether its initializer only gives a default. */
  boolean isSettable(Field field) {
    return writers(field).stream().anyMatch(SharedState::isSetter)
        || !field.owner().annotations().isEmpty();
  }

  /** Each place that sets the field is a case. Code that merely moves it leaves it unknown. */
  void apply(Field field, Cell cell) {
    if (cell.value.content() instanceof Container container) {
      applyToContainer(field, container);
    }
    if (field.isFinal()) {
      return;
    }
    Search<Point> search = run.subject.tree().program().writers(field);
    if (search instanceof Search.Stopped<Point> stopped) {
      cell.value = Value.unknown(new Gap.Stopped(stopped.cutoff()));
      return;
    }
    List<Point> later =
        writers(field).stream()
            .filter(
                writer ->
                    !setUp().isSetUp(writer)
                        && !setUp().isOfMaker(writer, field)
                        && !hasRun(writer.procedure())
                        && (field.isStatic() || !setUp().isOnlyInjected(writer.procedure())))
            .toList();
    boolean isAmount = TypeNames.isAmount(field.type());
    boolean isMoved = later.stream().anyMatch(this::isOwn);
    List<Point> others = later.stream().filter(writer -> !isOwn(writer)).toList();
    if (!isAmount
        && !later.isEmpty()
        && (isMoved || !others.stream().allMatch(SharedState::isSetter))) {
      if (!others.isEmpty() || !cell.value.isKnown()) {
        run.constructions.isAmbiguous();
        cell.value = Value.fresh(Set.of(Gap.Plain.STATE));
      }
      return;
    }
    if (!isMoved
        && others.stream()
            .anyMatch(writer -> writer.instruction().updates() && !isSetter(writer))) {
      run.constructions.isAmbiguous();
      cell.value = Value.unknown(new Gap.Setting(field.name(), false));
      return;
    }
    // A count starts where its constructor left it, unless that gave it no value and other code
    // does.
    boolean isStartedElsewhere =
        isMoved && cell.value.isKnown() && cell.value.origin() == null && !others.isEmpty();
    if (isStartedElsewhere) {
      run.constructions.isAmbiguous();
      if (others.stream()
          .anyMatch(writer -> storesOtherThanZero(writer) && isCalled(writer.procedure()))) {
        cell.value = Value.unknown(new Gap.Setting(field.name(), false));
        return;
      }
    }
    List<Optional<Point>> options = new ArrayList<>();
    others.stream()
        .filter(writer -> isSetter(writer) ? isCalled(writer.procedure()) : !isMoved)
        .forEach(writer -> options.add(Optional.of(writer)));
    if (!options.isEmpty()) {
      run.constructions.isAmbiguous();
    }
    boolean isAlwaysSet =
        others.stream().anyMatch(writer -> writer.procedure().annotation("Value").isPresent());
    boolean hasDefault =
        cell.value.isKnown()
            || cell.value.gaps().stream()
                .anyMatch(
                    gap -> !(gap instanceof Gap.Setting own && own.name().equals(field.name())));
    if ((hasDefault && !isAlwaysSet) || options.isEmpty()) {
      options.add(0, Optional.empty());
    }
    run.entries
        .pick(
            field,
            options,
            one ->
                one.map(writer -> "as set in " + writer.span().symbol())
                    .orElse("with the default " + field.name()))
        .<Runnable>match(
            picked -> () -> picked.get(0).ifPresent(writer -> set(writer, cell)),
            cutoff -> () -> cell.value = Value.unknown(new Gap.Stopped(cutoff)))
        .run();
  }

  /** The store lands on whichever object the code has; on another, it changes nothing here. */
  private void set(Point writer, Cell cell) {
    run.constructions.made(
        () -> {
          run.entries.valueAt(writer, value -> {});
          return cell;
        },
        true);
  }

  /** A collection or an atomic that other code has a hand in may hold anything. */
  private void applyToContainer(Field field, Container container) {
    boolean holdsNumber =
        container.values().size() == 1 && container.values().get(0).amount() != null;
    boolean isOpen =
        run.subject
            .tree()
            .fields()
            .changers(field)
            .match(
                all ->
                    all.stream()
                        .filter(reader -> !setUp().isSetUp(reader) && !isOwn(reader))
                        .anyMatch(
                            reader ->
                                !holdsNumber
                                    || all.stream().noneMatch(this::isOwn)
                                    || reader.procedure().parameters().stream()
                                        .anyMatch(one -> TypeNames.isAmount(one.type()))),
                cutoff -> true);
    if (isOpen) {
      run.constructions.isAmbiguous();
      container.spoil(
          Value.fresh(
              Set.of(holdsNumber ? new Gap.Setting(field.name(), false) : Gap.Plain.STATE)));
    }
  }

  /** Whether it is the retry's own code, or code that the retry calls. */
  private boolean isOwn(Point access) {
    Repetition repetition = run.subject.repetition();
    // The search from the root may stop short before it has come to the site.
    return repetition.passes(access.procedure())
        || isOfTheRead(access)
        || isCalledFrom(repetition.root(), access)
        || isCalledFrom(run.subject.site().point().procedure(), access);
  }

  private boolean isCalledFrom(Procedure caller, Point access) {
    return run.subject.tree().effects().of(caller).procedures().contains(access.procedure());
  }

  /**
   * Whether only the code that makes its objects sets it, so that a run has seen all that it is
   * given.
   */
  private boolean isFilledWhereMade(Field field) {
    List<Point> all = writers(field);
    return field.annotations().isEmpty()
        && !all.isEmpty()
        && run.injection.isLeftAlone(field.owner())
        && all.stream()
            .allMatch(writer -> setUp().isOfMaker(writer, field) || setUp().isSetUp(writer));
  }

  /** Whether static initializers have made every call of it that the tree has. */
  private boolean hasRun(Procedure procedure) {
    return run.subject
        .tree()
        .program()
        .callers(procedure)
        .match(
            all -> !all.isEmpty() && all.stream().allMatch(run.heap::hasMadeAtStart),
            cutoff -> false);
  }

  private boolean isCalled(Procedure setter) {
    BoundTypes bound = run.subject.tree().boundTypes();
    return setter.annotations().stream()
            .filter(one -> !bound.onlyNames(one, setter.owner()))
            .anyMatch(one -> !Vocabulary.onlyDocuments(one) && !one.name().equals("Override"))
        || setter.kind() == Procedure.Kind.LAMBDA
        || run.subject
            .assumptions()
            .path()
            .callersOf(setter, run.subject.tree().program())
            .match(all -> !all.isEmpty(), cutoff -> true);
  }

  /** {@code this.limit = limit}: the value comes from a parameter. */
  static boolean isSetter(Point writer) {
    return writer.instruction() instanceof Instruction.StoreField store
        && writer.procedure().kind() != Procedure.Kind.CONSTRUCTOR
        && writer.procedure().body().dependsOnParameter(store.value());
  }

  /** {@code limit = settings.get("limit", 5)}: the value comes from a call that is given a key. */
  private static boolean looksUp(Point writer) {
    return constantsIn(writer).anyMatch(String.class::isInstance);
  }

  private static boolean storesOtherThanZero(Point writer) {
    return constantsIn(writer)
        .anyMatch(value -> value instanceof Number number && number.doubleValue() != 0);
  }

  /** Those that an assignment spells out; none for a step. */
  private static Stream<Object> constantsIn(Point writer) {
    return writer.block().instructions().stream()
        .limit(writer.instruction().updates() ? 0 : writer.index())
        .filter(one -> writer.span().contains(one.span()))
        .flatMap(
            one ->
                one instanceof Instruction.Assign assign
                        && assign.value() instanceof Expression.Const constant
                    ? Stream.of(constant.value())
                    : Stream.empty());
  }

  List<Point> writers(Field field) {
    return run.subject.tree().fields().listedWriters(field);
  }

  private ObjectSetUp setUp() {
    return new ObjectSetUp(run.subject.tree().program());
  }

  /**
   * In a run that takes a header over, whether it is the code that read it. That has run once, and
   * all that it stored is handed over.
   */
  private boolean isOfTheRead(Point access) {
    Reply reply = run.trace.reply;
    Procedure reader = reply == null ? null : reply.probing.reader();
    return reader != null
        && run.subject.tree().effects().of(reader).procedures().contains(access.procedure());
  }
}
