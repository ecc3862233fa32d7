package dev.retrycensus;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import dev.retrycensus.checker.NoVerdictException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds for the whole project. It lies in this module because this one sees all the others. */
class ArchitectureTest {
  static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("dev.retrycensus");

  private static final String CHECKER = "dev.retrycensus.checker";

  /** The checker's packages as data flows through them. Each may use only those above it. */
  private static final List<String> STAGES =
      List.of(
          CHECKER + ".source..",
          CHECKER + ".flow..",
          CHECKER + ".discovery..",
          CHECKER + ".witness..",
          CHECKER + ".gate..",
          CHECKER + ".forecast..",
          CHECKER + ".explain..",
          CHECKER + ".report..",
          CHECKER + ".review..",
          CHECKER + ".html..",
          CHECKER,
          CHECKER + ".cli..");

  @Test
  void modulesDependOneWay() {
    LayeredArchitecture modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module : List.of("model", "registry", "conformance", "checker", "maven")) {
      modules = modules.layer(module).definedBy("dev.retrycensus." + module + "..");
    }
    modules
        .whereLayer("model")
        .mayNotAccessAnyLayer()
        .whereLayer("registry")
        .mayNotAccessAnyLayer()
        .whereLayer("conformance")
        .mayOnlyAccessLayers("model")
        .whereLayer("checker")
        .mayOnlyAccessLayers("model", "registry", "conformance")
        .whereLayer("maven")
        .mayOnlyAccessLayers("checker", "registry")
        .ensureAllClassesAreContainedInArchitecture()
        .check(PRODUCT);
  }

  @Test
  void dataFlowsOneWayThroughTheChecker() {
    LayeredArchitecture stages = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String stage : STAGES) {
      stages = stages.layer(stage).definedBy(stage);
    }
    for (int i = 0; i < STAGES.size(); i++) {
      String[] upToHere = STAGES.subList(0, i + 1).toArray(String[]::new);
      stages = stages.whereLayer(STAGES.get(i)).mayOnlyAccessLayers(upToHere);
    }
    stages.ignoreDependency(alwaysTrue(), equivalentTo(NoVerdictException.class)).check(PRODUCT);
  }

  @Test
  void everyPackageOfTheCheckerIsAStage() {
    classes()
        .that()
        .resideInAPackage(CHECKER + "..")
        .should()
        .resideInAnyPackage(STAGES.toArray(String[]::new))
        .check(PRODUCT);
  }

  @Test
  void detectorsFormNoCycle() {
    slices().matching(CHECKER + ".discovery.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theModelNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.retrycensus.model..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.retrycensus.model..", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void theModelHasNoClockOfItsOwn() {
    noClasses()
        .that()
        .resideInAPackage("dev.retrycensus.model..")
        .should()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(Clock.class, "systemUTC")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Thread.class)
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "com.github.javaparser.., ..source.. ..flow.. ..discovery.. ..witness.. ..forecast.. ..explain..",
    "picocli.., ..cli..",
    "com.samskivert.mustache.., ..html..",
    "org.junit.., dev.retrycensus.conformance..",
    "org.apache.maven.., dev.retrycensus.maven..",
  })
  void aLibraryStaysWhereItBelongs(String library, String packages) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages.split(" ", -1))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  @Test
  void theMavenPluginGoesThroughTheEngine() {
    noClasses()
        .that()
        .resideInAPackage("dev.retrycensus.maven..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..cli..", "..flow..", "..witness..")
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Discovery|Gate|Sync|RegistryFile)")
        .check(PRODUCT);
  }
}
