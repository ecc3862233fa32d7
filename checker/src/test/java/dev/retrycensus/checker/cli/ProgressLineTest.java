package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private final StringWriter screen = new StringWriter();
  private final AtomicLong millis = new AtomicLong();
  private final ProgressLine line =
      new ProgressLine(new PrintWriter(screen), () -> millis.get() * 1_000_000);

  @Test
  void aShortRunShowsNothing() {
    millis.set(1_999);
    line.advanced(1, 2);
    line.advanced(2, 2);

    assertThat(screen.toString()).isEmpty();
  }

  @Test
  void aLongRunShowsOneLineAndClearsIt() {
    millis.set(2_000);
    line.advanced(1, 3);
    line.advanced(2, 3);
    line.advanced(3, 3);

    assertThat(screen.toString()).isEqualTo("\rReading files: 1 of 3\r" + " ".repeat(21) + "\r");
  }
}
