package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class StorefrontTest {
  @Test
  void easingEndsAtOne() {
    assertEquals(1.0, Storefront.ease(1));
  }
}
