package dev.retrycensus.checker.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class DeepStackTest {
  private static int depth(int frames) {
    return frames == 0 ? 0 : 1 + depth(frames - 1);
  }

  @Test
  void goesDeeperThanItsCallerCan() {
    assertThatThrownBy(() -> depth(1_000_000)).isInstanceOf(StackOverflowError.class);
    assertThat(DeepStack.call(() -> depth(1_000_000))).isEqualTo(1_000_000);
  }

  @Test
  void anErrorReachesTheCallerAsItIs() {
    OutOfMemoryError error = new OutOfMemoryError();

    assertThatThrownBy(
            () ->
                DeepStack.call(
                    () -> {
                      throw error;
                    }))
        .isSameAs(error);
  }
}
