package dev.retrycensus.checker.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Writes programs by drawing each dimension on its own: the {@link Repetition}, its {@link
 * Operation}, {@link Round} and {@link Sleep}, the way that its {@link Values} and {@link Callers}
 * take, and its {@link Names}. A program depends on the seed and its number, and not on the count.
 */
final class Programs {
  private static final List<String> CALLERS = List.of("Orders", "Billing", "Reports");

  private enum Variant {
    FULL,
    HELPERS_MOVED,
    PLAIN
  }

  private enum Neighbours {
    NONE,
    SAME_METHOD_NAMES
  }

  private Programs() {}

  static List<Program> generate(long seed, int count) {
    return all(seed, count, Variant.FULL);
  }

  /** The programs of {@link #generate}, with each static helper in another class. */
  static List<Program> withHelpersMoved(long seed, int count) {
    return all(seed, count, Variant.HELPERS_MOVED);
  }

  /**
   * Programs with one caller, conventional names and the everyday options of each dimension. No two
   * have a class of the same name.
   */
  static List<Program> plain(long seed, int count) {
    return all(seed, count, Variant.PLAIN).stream().map(Programs::withOwnClassNames).toList();
  }

  private static Program withOwnClassNames(Program program) {
    String suffix = JavaText.capitalized(program.name());
    return Renaming.apply(
        program,
        name ->
            (program.files().containsKey(name) || name.equals("Backoff")) ? name + suffix : name);
  }

  private static List<Program> all(long seed, int count, Variant variant) {
    SplittableRandom seeds = new SplittableRandom(seed);
    List<Program> programs = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      Choices choices = new Choices(seeds.split(), variant == Variant.PLAIN);
      programs.add(compose("p" + number, choices, variant == Variant.HELPERS_MOVED));
    }
    return programs;
  }

  private static Program compose(String name, Choices choices, boolean movesHelpers) {
    List<String> callers = CALLERS.subList(0, choices.isPlain() ? 1 : choices.between(1, 3));
    Draft draft = new Draft(name, choices, callers, movesHelpers);
    Names names = Names.draw(choices);
    Host sender = new Host(draft, Draft.SENDER);
    List<Parameter> signature = new ArrayList<>();
    Values values = new Values(draft, sender, Optional.of(signature));

    Repetition.Shape shape = Repetition.draw(choices);
    Operation operation = Operation.draw(choices, shape.isFuture());
    operation.parameter().ifPresent(values::given);
    Round round = new Rounds(draft, names).draw(values);
    Sleep sleep = new Sleep(draft, values, round.scale());
    new Repetition(draft, operation, round, sleep, signature).write(shape);
    sender.finish();
    new Callers(draft, sender, operation, signature).write();

    boolean hasDecoys = choices.pick(Neighbours.NONE) == Neighbours.SAME_METHOD_NAMES;
    Program program = names.applyTo(draft.program());
    return hasDecoys ? Decoys.addTo(program, "Neighbour", 3) : program;
  }
}
