package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a stand-in may ask of the run that calls it. */
public interface Surroundings extends SettingSources {
  /** How the reply or the future that a call is made on turned out; 0 is a failure. */
  int choose(Invocation invocation, int options);

  /** Whether the function, or the object, may lead on to the site or to another round. */
  boolean leadsToSite(Value task);

  /** Tells the run of a wait that an interrupt can end. */
  void interruptible(Invocation wait);

  /** Tells the run of a wait that keeps its thread, and all that the thread holds. */
  void sleeps(Invocation wait);

  /** Tells the run of a call that counts as a wait for no other reason than its name. */
  void takenForWait(Invocation call);

  /** Tells the run that the code has set the thread's interrupt flag. */
  void interrupted();

  /** Tells the run that the code ends the process. */
  void exits();

  /** Hands a task to an executor. {@code delay} is null for one that is due at once. */
  void submit(Invocation call, @Nullable Value delay, Runnable work);

  /**
   * Runs code whose exceptions a future takes; {@code isHeard} if anything may look at that future.
   */
  Value guarded(boolean isHeard, Supplier<Value> work);

  /** What a call gives of which nothing is known. */
  Value answer(Invocation call);

  /** Whether the code that is running has a catch clause for this very class. */
  boolean catches(String exception);

  /** Tells the run what a pure method made of its operands. */
  void computed(String method, List<Value> operands, Value result);

  /** Tells the run which of its two operands a {@code min} or a {@code max} gave. */
  void clamped(Span code, boolean first);

  /** Whether a {@code min} with this cap, which is not known, is to give its other operand. */
  boolean leavesOut(Span code, Value cap);

  /** Whether the run is after what becomes of a Retry-After. */
  boolean isProbing();
}
