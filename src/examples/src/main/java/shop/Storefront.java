package shop;

import java.util.random.RandomGenerator;

/** Two formulas that look like a backoff and are none. */
final class Storefront {
  private Storefront() {}

  /** How far the basket has slid in, at time {@code t} from 0 to 1. */
  static double ease(double t) {
    return 1 - Math.pow(1 - t, 3);
  }

  /** Picks a bestseller to feature, most often one near the top of the list. */
  static int featuredOffset(RandomGenerator random, int bestsellers) {
    return (int) (bestsellers * Math.pow(random.nextDouble(), 4));
  }
}
