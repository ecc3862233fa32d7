package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.source.Progress;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** One line on a terminal, which appears only once a run has kept someone waiting. */
final class ProgressLine implements Progress {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long REFRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final PrintWriter screen;
  private final LongSupplier nanoTime;
  private long due;
  private int width;

  ProgressLine(PrintWriter screen, LongSupplier nanoTime) {
    this.screen = screen;
    this.nanoTime = nanoTime;
    due = nanoTime.getAsLong() + PATIENCE_NANOS;
  }

  static ProgressLine hidden() {
    return new ProgressLine(new PrintWriter(Writer.nullWriter()), () -> 0);
  }

  @Override
  public void advanced(int done, int total) {
    show("Reading files: ", done, total);
  }

  @Override
  public void analysed(int done, int total) {
    show("Following retries: ", done, total);
  }

  private synchronized void show(String what, int done, int total) {

    long now = nanoTime.getAsLong();
    if (done == total) {
      clear();
    } else if (now - due >= 0) {
      String line = what + done + " of " + total;
      screen.print("\r" + line + " ".repeat(Math.max(0, width - line.length())));
      screen.flush();
      width = Math.max(width, line.length());
      due = now + REFRESH_NANOS;
    }
  }

  synchronized void clear() {
    if (width > 0) {
      screen.print("\r" + " ".repeat(width) + "\r");
      screen.flush();
      width = 0;
    }
  }
}
