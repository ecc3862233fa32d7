package dev.retrycensus.checker.oracle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code Oracle SEED COUNT FOLDER} leaves the analysed tree in the folder, and prints each site
 * with a wrong or unknown figure, the score by trait, and the whole score.
 */
public final class Oracle {
  private Oracle() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 3) {
      System.err.println("usage: Oracle SEED COUNT FOLDER");
      System.exit(2);
    }
    List<Program> programs =
        Programs.generate(Long.parseLong(arguments[0]), Integer.parseInt(arguments[1]));
    Path root = Files.createDirectories(Path.of(arguments[2]).toAbsolutePath());
    if (holdsOtherFiles(root, programs)) {
      System.err.println(root + " holds files that are not of these programs: name a new folder");
      System.exit(2);
    }
    Score score = Score.of(programs, root);

    for (Comparison comparison : score.comparisons()) {
      if (comparison.isWrong() || comparison.unknownFigures() > 0) {
        System.out.println((comparison.isWrong() ? "WRONG " : "UNKNOWN ") + comparison);
        System.out.println("  traits: " + String.join(" ", comparison.program().traits()));
      }
    }
    score.withoutSite().forEach(program -> System.out.println("NO-SITE " + program.name()));
    programs.stream()
        .flatMap(program -> program.traits().stream())
        .distinct()
        .sorted()
        .forEach(trait -> System.out.printf("TRAIT %-30s %s%n", trait, score.with(trait)));
    System.out.println(score);
  }

  /** A file that is left from another seed would join the program in its package. */
  private static boolean holdsOtherFiles(Path root, List<Program> programs) throws IOException {
    Set<Path> own = new HashSet<>();
    for (Program program : programs) {
      program
          .files()
          .keySet()
          .forEach(type -> own.add(root.resolve(program.name()).resolve(type + ".java")));
    }
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(Files::isRegularFile).anyMatch(file -> !own.contains(file));
    }
  }
}
