package dev.retrycensus;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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

  /** The rows of the table in docs/architecture.md. Each may use only itself and those above it. */
  private static final List<List<String>> ROWS =
      Stream.of(
              "source",
              "words",
              "facts",
              "ir",
              "effects",
              "machine",
              "builtins library",
              "scenario",
              "normal attempt",
              "unread",
              "java.index",
              "java.flow",
              "java.detect java.lower",
              "java.bounds java.cite",
              "discovery witness gate",
              "explain review report html cli")
          .map(
              row ->
                  Stream.of(row.split(" ", -1)).map(name -> CHECKER + "." + name + "..").toList())
          .toList();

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
  void eachRowOfTheCheckerUsesOnlyThoseAboveIt() {
    List<String> below = new ArrayList<>();
    for (int row = ROWS.size() - 1; row > 0; row--) {
      below.addAll(ROWS.get(row));
      noClasses()
          .that()
          .resideInAnyPackage(ROWS.get(row - 1).toArray(String[]::new))
          .should()
          .dependOnClassesThat(
              resideInAnyPackage(below.toArray(String[]::new))
                  .or(resideInAPackage(CHECKER).and(not(equivalentTo(NoVerdictException.class)))))
          .check(PRODUCT);
    }
  }

  @Test
  void everyPackageOfTheCheckerIsInTheTable() {
    classes()
        .that()
        .resideInAPackage(CHECKER + ".*..")
        .should()
        .resideInAnyPackage(ROWS.stream().flatMap(List::stream).toArray(String[]::new))
        .check(PRODUCT);
  }

  /** A body beats a name: only the stand-ins for code with no source may ask what a name means. */
  @Test
  void whatRunsCodeKnowsNoWords() {
    noClasses()
        .that()
        .resideInAnyPackage(
            CHECKER + ".ir..",
            CHECKER + ".effects..",
            CHECKER + ".machine..",
            CHECKER + ".java.lower..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(CHECKER + ".words..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAPackage(CHECKER + ".scenario..")
        .should()
        .dependOnClassesThat(
            resideInAPackage(CHECKER + ".words..")
                .and(not(equivalentTo(TypeNames.class).or(equivalentTo(Units.class)))))
        .check(PRODUCT);
  }

  /** JavaParser's own spelling of a type depends on the locale. */
  @Test
  void typesAreSpelledInOnePlace() {
    noClasses()
        .that()
        .doNotHaveFullyQualifiedName(CHECKER + ".java.index.Code")
        .should()
        .callMethodWhere(
            target(name("getTypeAsString"))
                .or(
                    target(name("asString"))
                        .and(target(owner(resideInAPackage("com.github.javaparser.ast.type"))))))
        .check(PRODUCT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching(CHECKER + ".(*)..").should().beFreeOfCycles().check(PRODUCT);
    slices().matching(CHECKER + ".java.(**)").should().beFreeOfCycles().check(PRODUCT);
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
    "com.github.javaparser.., dev.retrycensus.checker.java.. ",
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
        .resideInAnyPackage(CHECKER + ".java..", "..witness..")
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.cli\\.(?!Embedded$).*")
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Discovery|Gate|Sync|RegistryFile)")
        .check(PRODUCT);
  }
}
