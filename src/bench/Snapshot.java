import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.report.ClassifyOffer;
import dev.retrycensus.checker.report.ExplanationText;
import dev.retrycensus.checker.report.Format;
import dev.retrycensus.checker.report.ScanText;
import dev.retrycensus.checker.review.Agenda;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Writes all that a build says of some trees, so that two builds can be compared with diff.
 *
 * <p>usage: java -cp JAR src/bench/Snapshot.java OUT ROOT...
 */
public final class Snapshot {
  public static void main(String[] args) throws IOException {
    Path out = Files.createDirectories(Path.of(args[0]));
    for (String root : List.of(args).subList(1, args.length)) {
      take(Path.of(root), out.resolve(Path.of(root).getFileName()).toString());
    }
  }

  private static void take(Path root, String prefix) throws IOException {
    Options options = Options.of(root).withRegistry(Path.of(prefix + ".json"));
    Files.deleteIfExists(options.registry());
    Set<Family> families = EnumSet.allOf(Family.class);
    new RetryCensus(options).init(families);
    try (Writer scan = Files.newBufferedWriter(Path.of(prefix + ".scan"));
        Writer check = Files.newBufferedWriter(Path.of(prefix + ".check"));
        Writer explain = Files.newBufferedWriter(Path.of(prefix + ".explain"))) {
      ScanText.write(new RetryCensus(options.withExhaustive(true)).scan(families), true, scan);
      boolean hasOwn = Files.exists(Options.of(root).registry());
      Format.TEXT.write(new RetryCensus(hasOwn ? Options.of(root) : options).check(), root, check);
      new Reviews(options).withClassifier(classifier -> explainAll(classifier, explain));
    }
  }

  private static void explainAll(Classifier classifier, Writer out) {
    Invocation atRoot = new Invocation(FrontEnd.COMMAND_LINE, null, null);
    try {
      for (Agenda.Task task : classifier.agenda()) {
        Explanation evidence = classifier.explain(task.site());
        out.write("\n==== ");
        ExplanationText.write(evidence, ClassifyOffer.of(evidence, atRoot), out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
