import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Proposal;
import dev.retrycensus.checker.explain.Proposals;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.report.ClassifyOffer;
import dev.retrycensus.checker.report.ExplanationText;
import dev.retrycensus.checker.review.Agenda;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.registry.Registry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Counts the retries with a known number of attempts whose proposal is complete: it names a bound,
 * has no blank, and {@code classify} takes it. With -v, prints each retry's explanation to read.
 *
 * <p>usage: java -cp JAR src/bench/ProposalScore.java [-v] ROOT...
 */
public final class ProposalScore {
  private static final Invocation AT_ROOT = new Invocation(FrontEnd.COMMAND_LINE, null, null);

  private final PrintWriter out = new PrintWriter(System.out, true);
  private final boolean verbose;
  private int known;
  private int complete;

  private ProposalScore(boolean verbose) {
    this.verbose = verbose;
  }

  public static void main(String[] args) throws IOException {
    ProposalScore score = new ProposalScore(List.of(args).contains("-v"));
    for (String root : args) {
      if (!root.equals("-v")) {
        score.add(Path.of(root));
      }
    }
    score.out.printf("all: %d of %d complete%n", score.complete, score.known);
  }

  private void add(Path root) throws IOException {
    int knownBefore = known;
    int completeBefore = complete;
    Path registry = Files.createTempFile("proposal-score", ".json");
    try {
      Files.writeString(registry, Registry.empty().toJson());
      new Reviews(Options.of(root).withRegistry(registry)).withClassifier(this::add);
    } finally {
      Files.delete(registry);
    }
    out.printf(
        "%s: %d of %d complete%n",
        root.getFileName(), complete - completeBefore, known - knownBefore);
  }

  private void add(Classifier classifier) {
    for (Agenda.Task task : classifier.agenda()) {
      Explanation evidence = classifier.explain(task.site());
      Figure attempts =
          evidence.code().behaviour().schedule().map(Schedule::attempts).orElse(Figure.UNKNOWN);
      boolean counts = evidence.involved().role() == Role.RETRY && attempts instanceof Figure.Known;
      Optional<String> gap = gap(evidence, classifier);
      known += counts ? 1 : 0;
      complete += counts && gap.isEmpty() ? 1 : 0;
      if (verbose || (counts && gap.isPresent())) {
        out.printf(
            "==== %s %s:%d: %s%n",
            counts ? "counted" : "not counted",
            task.site().path(),
            task.site().line(),
            gap.orElse("complete"));
      }
      if (verbose) {
        explain(evidence);
      }
    }
  }

  /** What keeps the proposal from being complete. */
  private static Optional<String> gap(Explanation evidence, Classifier classifier) {
    Proposal proposal = Proposals.likeliest(evidence);
    if (!proposal.blanks().isEmpty() || proposal.entry().bounds().isEmpty()) {
      return Optional.of(proposal.entry().kind().label() + ", needs " + proposal.lacks());
    }
    try {
      classifier.complete(proposal.entry(), evidence.site());
      return Optional.empty();
    } catch (NoVerdictException refusal) {
      return Optional.of("refused: " + refusal.getMessage());
    }
  }

  private void explain(Explanation evidence) {
    try {
      ExplanationText.write(evidence, ClassifyOffer.of(evidence, AT_ROOT), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
