package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Failure;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects and the static fields of one run. */
final class Heap {

  private final Run run;

  private final List<Instance> objects = new ArrayList<>();
  private final Map<Field, Cell> statics = new LinkedHashMap<>();
  private final Set<Procedure> initialized = new HashSet<>();

  /** Fields that are declared outside the tree, by name. */
  private final Map<String, Cell> foreign = new HashMap<>();

  /** The cells that hold what the run itself put there, whatever other code may do. */
  private final Set<Cell> settled = new HashSet<>();

  /** The calls that static initializers have made, and that no other code makes again. */
  private final Set<Instruction> initialCalls = new HashSet<>();

  /**
   * What has been done to the fields of objects that the run has yet to find a construction for.
   */
  private final Map<Field, Value> spoiledEarly = new HashMap<>();

  private int initializing;

  Heap(Run run) {
    this.run = run;
  }

  Value allocate(Type type, @Nullable Value outer, Map<String, Value> captured) {
    Instance object = new Instance(type, outer, captured);
    object.isMadeInRound = run.machine.round() != null;
    objects.add(object);
    return Value.of(object);
  }

  /** In the order in which they were made. */
  List<Instance> objects() {
    return objects;
  }

  void entering(Instruction.Call call) {
    if (initializing > 0) {
      initialCalls.add(call);
    }
  }

  boolean hasMadeAtStart(Point call) {
    return initialCalls.contains(call.instruction());
  }

  /** Code that the run does not follow has got hold of it. */
  void escapes(Value value) {
    if (value.content() instanceof Instance object) {
      object.isShared = true;
    }
  }

  Value load(Frame frame, FieldName name, @Nullable Value named) {
    Field field = fieldOf(name, named);
    if (field == null) {
      return foreign(name, named);
    }
    Value object = field.isStatic() ? null : named != null ? named : selfOf(frame, field.owner());
    if (object != null
        && run.trace.taken.contains(object.content())
        && run.subject.tree().fields().isStepped(field)) {
      Value own =
          Value.unknown(
              new Gap.Stopped(
                  Cutoff.at(field.span(), "each item of a queue has its own " + field.name())));
      return own.obscured().with(Trait.VARYING);
    }
    if (object != null && (object.isOutcome() || object.content() instanceof Failure)) {
      return Value.lacking(Gap.Plain.FAILURE, field, List.of(object)).without(Trait.VARYING);
    }
    Dependency content = new Dependency.Content(field);
    if (!run.subject.slice().has(content)) {
      return Value.lacking(new Gap.Unfollowed(content), field, List.of())
          .like(object == null ? Value.NONE : object);
    }
    if (object == null) {
      if (!field.isFinal()) {
        run.constructions.makeTask();
      }
      return checked(field, staticCell(field), true, Value.NONE);
    }
    if (!(object.content() instanceof Instance)
        && run.subject.slice().reach() != Slice.Reach.FAR
        && run.shared.isOthersState(field)) {
      return Value.lacking(Gap.Plain.STATE, field, List.of()).like(object);
    }
    Value owner =
        object.content() instanceof Instance ? object : resolve(frame, named, field, object);
    if (!(owner.content() instanceof Instance instance)) {
      return Value.from(null, field, List.of(owner));
    }
    Cell cell = instance.fields().get(field);
    if (cell == null) {
      cell = new Cell(run.shared.unwritten(field, instance.isShared));
      instance.fields().put(field, cell);
    }
    Value because = object.content() instanceof Instance ? null : spoiledEarly.remove(field);
    if (because != null) {
      spoil(field, cell, because);
      settled.add(cell);
    }
    return checked(field, cell, instance.isShared, object);
  }

  void store(Frame frame, Instruction.StoreField store, @Nullable Value named, Value value) {
    Round round = run.machine.round();
    boolean isOfSite = round != null && value.has(Trait.SITE);
    String name = store.field().name();
    if (round == null && !run.subject.slice().hasFieldNamed(name) && !foreign.containsKey(name)) {
      return;
    }
    if (round != null) {
      run.trace.stored.add(name);
    }
    Field field = fieldOf(store.field(), named);
    if (field == null) {
      Cell cell = foreign.computeIfAbsent(name, key -> new Cell(Value.NONE));
      run.variables.stored(name, run.machine.write(cell, cell, value, store.updates()));
      return;
    }
    if (isOfSite) {
      run.subject.slice().add(new Dependency.Content(field));
    }
    if (!run.subject.slice().has(new Dependency.Content(field))) {
      if (run.trace.reply != null && round != null) {
        run.trace.reply.wrote(field, value);
      }
      return;
    }
    Value fitted =
        run.variables.named(name, run.machine.operators.convert(value, field.type(), store.span()));
    if (frame.procedure.kind() == Procedure.Kind.INITIALIZER
        && fitted.content() instanceof Instance object
        && field.ordinal().isPresent()) {
      object.constant = field;
    }
    Value object = field.isStatic() ? null : named != null ? named : selfOf(frame, field.owner());
    Value owner =
        object == null || object.content() instanceof Instance
            ? object
            : object.isOutcome() ? Value.NONE : resolve(frame, named, field, object);
    if (run.trace.reply != null && round != null) {
      run.trace.reply.wrote(field, fitted);
      if (isOfSite && TypeNames.isAmount(field.type())) {
        run.need(fitted);
      }
    }
    if (owner != null && !(owner.content() instanceof Instance)) {
      return;
    }
    if (object != null && !(object.content() instanceof Instance)) {
      spoiledEarly.remove(field);
    }
    Instance instance = owner == null ? null : (Instance) owner.content();
    Cell cell =
        instance == null
            ? staticCell(field)
            : instance
                .fields()
                .computeIfAbsent(field, key -> new Cell(Machine.defaultOf(field.type())));
    boolean isDefault =
        frame.procedure.kind() == Procedure.Kind.INITIALIZER
            && !field.isFinal()
            && run.shared.isSettable(field);
    Value stored =
        run.machine.write(
            instance != null && instance.isMadeInRound ? field : cell,
            cell,
            isDefault ? fitted.byDefault(store.span()) : fitted,
            store.updates());
    if (run.constructions.isOwnCode()) {
      settled.add(cell);
    }
    if (round != null) {
      run.variables.stored(name, stored);
      if (instance == null || instance.isShared) {
        run.trace.kept.add(field);
      }
    }
  }

  /** The object that a member of this class is used on, where the code names none. */
  Value selfOf(Frame frame, Type type) {
    Value own = frame.self;
    Optional<Value> seen = Machine.self(frame, type);
    if (seen.isPresent()
        || own == null
        || own.isKnown()
        || run.subject.slice().reach() != Slice.Reach.FAR) {
      return seen.orElse(Value.NONE);
    }
    Value object =
        run.constructions.mayFollow(own) && run.needObject(own)
            ? own
            : run.constructions.anyOf(frame.procedure.owner(), own);
    return Machine.self(frame, object, type).orElse(Value.NONE);
  }

  /** Makes these fields unknown, on whichever object. */
  void spoil(Predicate<Field> test, Value because) {
    for (Field field : run.subject.slice().fields().stream().filter(test).toList()) {
      List<Cell> cells = new ArrayList<>(field.isStatic() ? List.of(staticCell(field)) : List.of());
      objects.stream()
          .filter(object -> !field.isStatic() && object.type().isA(field.owner()))
          .forEach(
              object ->
                  cells.add(object.fields().computeIfAbsent(field, key -> new Cell(Value.NONE))));
      cells.forEach(cell -> spoil(field, cell, because));
      if (!field.isStatic()
          && !run.constructions.isMaking()
          && !run.constructions.hasMade(field.owner())) {
        spoiledEarly.put(field, because);
      }
    }
  }

  private static void spoil(Field field, Cell cell, Value because) {
    if (cell.value.content() instanceof Container container && field.isFinal()) {
      container.spoil(because.obscured());
    } else if (!field.isFinal() || cell.value.equals(Value.NONE)) {
      cell.value = because.obscured().like(cell.value);
    }
  }

  /** What a call or a field gives is followed first, since that is one object and near. */
  private Value resolve(Frame frame, @Nullable Value named, Field field, Value object) {
    boolean isOwn =
        (named == null || named.equals(frame.self)) && frame.procedure.owner().isA(field.owner());
    Type type = isOwn ? frame.procedure.owner() : field.owner();
    if (run.constructions.mayFollow(object) && run.needObject(object)) {
      return object;
    }
    return object.isKnown() && !(object.content() instanceof Symbol) && !object.isNull()
        ? Value.NONE
        : run.constructions.anyOf(type, object);
  }

  private Cell staticCell(Field field) {
    if (!statics.containsKey(field)) {
      statics.put(field, new Cell(run.shared.unwritten(field, true)));
    }
    if (initialized.containsAll(field.initializers())) {
      return Objects.requireNonNull(statics.get(field));
    }
    // All are taken at once, since each reads and writes the field in its turn.
    List<Procedure> pending = field.initializers().stream().filter(initialized::add).toList();

    initializing++;
    try {
      run.constructions.wantingNone(() -> pending.forEach(this::initialize));
    } finally {
      initializing--;
    }
    return Objects.requireNonNull(statics.get(field));
  }

  private void initialize(Procedure initializer) {
    run.constructions.made(() -> run.enter(new Frame(initializer, null, null, null)), true);
  }

  /** The value of a field, with what code that the run does not come by may have done to it. */
  private Value checked(Field field, Cell cell, boolean isShared, Value object) {
    if (cell.value.content() instanceof Container
        && (!field.isStatic() || run.shared.isChangedAfterStart(field))) {
      run.subject.slice().addContainer(field);
    }
    if (isShared
        && (!run.constructions.isMaking() || !field.isFinal())
        && initializing == 0
        && settled.add(cell)) {
      run.constructions.wanting(
          Value.from(null, field, List.of(object, run.entries.furtherOut())),
          () -> run.shared.apply(field, cell));
    }
    return cell.value;
  }

  private Value foreign(FieldName name, @Nullable Value object) {
    Cell cell = foreign.get(name.name());
    if (cell != null) {
      return cell.value;
    }
    if (object != null && object.isOutcome()) {
      return Value.lacking(Gap.Plain.FAILURE, name.name(), List.of(object));
    }
    if (object != null && name.name().equals("length")) {
      return Value.from(null, "length", List.of(object));
    }
    List<Value> sources =
        (object != null
                && name.owner().isEmpty()
                && run.constructions.mayFollow(object)
                && object.gaps().stream()
                    .anyMatch(
                        gap ->
                            gap instanceof Gap.Unfollowed open
                                && open.dependency() instanceof Dependency.Result))
            ? List.of(object)
            : List.of();
    return StandIns.constant(name)
        .orElseGet(() -> Value.lacking(new Gap.Setting(name.name(), false), name.name(), sources));
  }

  private static @Nullable Field fieldOf(FieldName name, @Nullable Value object) {
    return name.field().isEmpty() && object != null && object.content() instanceof Instance instance
        ? instance.type().field(name.name()).orElse(null)
        : name.field().orElse(null);
  }
}
