package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An exception of the scanned code, on its way out. */
public final class Thrown extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public final transient Value exception;
  public final transient Span at;

  public Thrown(Value exception, Span at) {
    super(null, null, false, false);
    this.exception = exception;
    this.at = at;
  }

  /** For what arithmetic or the JDK throws. */
  public static Thrown fault(Throwable cause, Span at) {
    String text =
        cause.getClass().getSimpleName()
            + (cause.getMessage() == null ? "" : ": " + cause.getMessage());
    return new Thrown(Value.of(new Failure(Failure.lineageOf(cause.getClass()), true, text)), at);
  }

  /** For what the code asks the JDK to throw. */
  public static Thrown of(Class<? extends Throwable> type, Span at) {
    return new Thrown(Value.of(new Failure(Failure.lineageOf(type), true, null)), at);
  }

  public @Nullable String fault() {
    return exception.content() instanceof Failure failure ? failure.fault() : null;
  }

  /** The simple names of its class and of those above it, as far as they are known. */
  public List<String> lineage() {
    return exception.content() instanceof Failure failure
        ? failure.lineage()
        : exception.content() instanceof Instance object
            ? object.type().lineage()
            : List.of("Throwable");
  }

  public boolean isTakenBy(Block.Handler handler) {
    return handler.isFinally() || handler.types().stream().anyMatch(this::isA);
  }

  private boolean isA(Type type) {
    Object content = exception.content();
    if (content instanceof Failure failure) {
      return failure.lineage().contains(type.name());
    }
    boolean isWide = type.name().equals("Exception") || type.name().equals("Throwable");
    return content instanceof Instance object
        ? object.type().isA(type) || (isWide && !object.type().isLineageKnown())
        : isWide;
  }
}
