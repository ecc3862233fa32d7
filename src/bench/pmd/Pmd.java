import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.sourceforge.pmd.PMDConfiguration;
import net.sourceforge.pmd.PmdAnalysis;

/** Runs one rule set over a tree's production sources on all cores. Arguments: RULES ROOT. */
public final class Pmd {
  private Pmd() {}

  public static void main(String[] arguments) throws Exception {
    PMDConfiguration configuration = new PMDConfiguration();
    configuration.addRuleSet(arguments[0]);
    configuration.setIgnoreIncrementalAnalysis(true);
    try (PmdAnalysis pmd = PmdAnalysis.create(configuration);
        Stream<Path> files = Files.walk(Path.of(arguments[1]))) {
      files
          .filter(file -> file.toString().endsWith(".java"))
          .filter(file -> !file.toString().contains("/src/test/"))
          .forEach(pmd.files()::addFile);
      int found = pmd.performAnalysisAndCollectReport().getViolations().size();
      System.out.println(found + " matches");
      System.exit(found == 0 ? 1 : 0);
    }
  }
}
