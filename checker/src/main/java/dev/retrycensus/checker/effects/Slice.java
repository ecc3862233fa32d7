package dev.retrycensus.checker.effects;

import dev.retrycensus.checker.ir.Field;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The calls, fields and callers that one retry depends on. It starts empty and grows as runs find
 * that they lack something, so logging and metrics stay out of it with no list of their names.
 */
public final class Slice {
  private final Set<Dependency> members = new HashSet<>();
  private final Set<Field> fields = new LinkedHashSet<>();
  private final Set<Field> containers = new LinkedHashSet<>();

  private final Set<String> fieldNames = new HashSet<>();
  private final Reach reach;
  private int forObjects;
  private boolean isKept;

  /** How far back an object is followed, before the constructions of its class stand for it. */
  public enum Reach {
    /** Through fields, results and callers. A slice that would need more steps is given up. */
    FAR(40),
    /** Through a few fields and results. */
    NEAR(4),
    /** As near, and what differs from one caller or construction to the next is unknown. */
    NO_CASES(4);

    private final int steps;

    Reach(int steps) {
      this.steps = steps;
    }
  }

  /** Following the very objects takes too much. */
  public static final class TooFar extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private TooFar() {
      super(null, null, false, false);
    }
  }

  public Slice(Reach reach) {
    this.reach = reach;
  }

  /** For runs that follow more than the figures need. */
  public Slice copy() {
    Slice copy = new Slice(reach);
    copy.members.addAll(members);
    copy.fields.addAll(fields);
    copy.fieldNames.addAll(fieldNames);
    copy.containers.addAll(containers);
    copy.forObjects = forObjects;
    copy.isKept = true;
    return copy;
  }

  public Reach reach() {
    return reach;
  }

  /**
   * Called where the runs have grown large. It throws if a nearer slice can still take its place.
   */
  public void giveUpIfFar() {
    if (reach == Reach.FAR && !isKept) {
      throw new TooFar();
    }
  }

  /** Figures have been read off its runs, so later runs stay with it. */
  public void keep() {
    isKept = true;
  }

  /** As {@link #add}, for an object that other objects of its class can stand for. */
  public boolean addForObject(Dependency wanted) {
    Dependency dependency =
        wanted instanceof Dependency.Callers callers
            ? new Dependency.Callers(callers.procedure(), true)
            : wanted;
    if (has(dependency)
        || (reach != Reach.FAR
            && (dependency instanceof Dependency.Callers || forObjects == reach.steps))) {
      return false;
    }
    if (++forObjects > reach.steps) {
      giveUpIfFar();
    }
    return add(dependency);
  }

  /** Returns whether it is new. */
  public boolean add(Dependency dependency) {
    if (dependency instanceof Dependency.Content content) {
      fields.add(content.field());
      fieldNames.add(content.field().name());
    }
    return members.add(dependency);
  }

  public boolean has(Dependency dependency) {
    return members.contains(dependency);
  }

  /** Notes a field whose collection, array or atomic can be changed by whoever reads it. */
  public void addContainer(Field field) {
    containers.add(field);
  }

  public Set<Field> fields() {
    return fields;
  }

  public boolean hasFieldNamed(String name) {
    return fieldNames.contains(name);
  }

  public Set<Field> containers() {
    return containers;
  }

  /** It changes whenever the slice does. A run that sees it change is out of date. */
  public int size() {
    return members.size() + containers.size();
  }
}
