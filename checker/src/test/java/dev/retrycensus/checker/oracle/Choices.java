package dev.retrycensus.checker.oracle;

import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** The random draws for one program, with a record of the options that it took. */
final class Choices {
  private final SplittableRandom random;
  private final boolean isPlain;
  private final Set<String> traits = new TreeSet<>();

  Choices(SplittableRandom random, boolean isPlain) {
    this.random = random;
    this.isPlain = isPlain;
  }

  boolean isPlain() {
    return isPlain;
  }

  /**
   * Any constant of the enum. Those given are the everyday ones: a plain program has no others, and
   * the rest favour them, so that a wrong figure has few suspects.
   */
  @SafeVarargs
  final <E extends Enum<E>> E pick(E... everyday) {
    Class<E> dimension = everyday[0].getDeclaringClass();
    E[] options = (isPlain || oneIn(3)) ? everyday : dimension.getEnumConstants();
    E option = options[random.nextInt(options.length)];
    traits.add(trait(option));
    return option;
  }

  static String trait(Enum<?> option) {
    return option.getDeclaringClass().getSimpleName() + "." + option.name();
  }

  Set<String> traits() {
    return new TreeSet<>(traits);
  }

  String oneOf(String... spellings) {
    return spellings[random.nextInt(spellings.length)];
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }
}
