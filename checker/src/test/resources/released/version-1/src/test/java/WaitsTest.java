import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class WaitsTest {
  @Test
  void easingEndsAtOne() {
    assertEquals(1, Waits.ease(1));
  }
}
