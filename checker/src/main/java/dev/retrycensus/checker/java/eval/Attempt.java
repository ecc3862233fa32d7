package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.eval.Value.Gap;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run through the code around a site: what it is given, and what it comes upon. */
final class Attempt {
  private final Operands operands;
  private final boolean clamps;
  private final Set<String> notes;
  private @Nullable String wrap;
  private @Nullable Value delay;
  private boolean settled;
  private boolean negativeExponent;
  private boolean leftOut;
  private boolean leftOutEarly;

  /** One that only evaluates constants. */
  Attempt(Operands operands) {
    this(operands, true, new HashSet<>());
  }

  /**
   * Has run nothing yet.
   *
   * @param clamps false to see what the delay would be without its clamps
   * @param notes takes a line on each thing that was not evaluated
   */
  Attempt(Operands operands, boolean clamps, Set<String> notes) {
    this.operands = operands;
    this.clamps = clamps;
    this.notes = notes;
  }

  Operands operands() {
    return operands;
  }

  boolean clamps() {
    return clamps;
  }

  /** The forecast goes on as if this code were not there, because the value is not known. */
  void leaveOut(Node code, Value because) {
    if (delay != null && !delay.isKnown()) {
      return;
    }
    boolean mayLimit = !because.lacks(Gap.Kind.CLOCK) && !because.lacks(Gap.Kind.RANDOM);
    leftOutEarly |= mayLimit && delay == null;
    leftOut |= mayLimit;
    String text =
        code instanceof IfStmt choice
            ? "if (" + Code.text(choice.getCondition()) + ")"
            : code instanceof Statement ? "the statement" : shortened(Code.text(code));
    note(text + " at line " + Syntax.begin(code).line + " is left out; " + needs(because));
  }

  /** Whether something that may be a clamp was left out; {@code early} asks for before the site. */
  boolean leftOutClamp(boolean early) {
    return early ? leftOutEarly : leftOut;
  }

  void note(String line) {
    notes.add(line);
  }

  static String needs(Value unknown) {
    List<String> names = texts(unknown, Gap.Kind.OPERAND);
    if (unknown.lacks(Gap.Kind.CLOCK)) {
      return "it depends on the clock";
    }
    if (unknown.lacks(Gap.Kind.RANDOM)) {
      return "it is random";
    }
    if (names.isEmpty()) {
      List<String> code = texts(unknown, Gap.Kind.CODE);
      return code.isEmpty()
          ? "it is no number and no Duration"
          : "the forecast cannot run " + code.get(0);
    }
    return "it needs --assume " + String.join("=VALUE --assume ", names) + "=VALUE";
  }

  private static String shortened(String code) {
    return code.length() <= 60 ? code : code.replaceFirst("\\(.*\\)", "(...)");
  }

  private static List<String> texts(Value value, Gap.Kind kind) {
    return value.gaps().stream().filter(gap -> gap.kind() == kind).map(Gap::text).toList();
  }

  void wrapped(String how) {
    wrap = wrap == null ? how : wrap;
  }

  /** How the arithmetic first lost bits, if it did. */
  Optional<String> wrap() {
    return Optional.ofNullable(wrap);
  }

  void sawNegativeExponent() {
    negativeExponent = true;
  }

  /** Then the counter cannot be meant to have this value: {@code 1 << (attempt - 1)} at 0. */
  boolean hasNegativeExponent() {
    return negativeExponent;
  }

  /** The delay as far as it has been worked out. */
  void reach(Value value) {
    delay = settled ? delay : value;
  }

  /** The delay as it is waited for; nothing later changes it. */
  void settle(Value value) {
    reach(value);
    settled = true;
  }

  boolean isSettled() {
    return settled;
  }

  Optional<Value> delay() {
    return Optional.ofNullable(delay);
  }
}
