package dev.retrycensus.checker;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Change;
import dev.retrycensus.checker.explain.Explainer;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.explain.SiteSelector;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.gate.Recorder;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.html.HtmlReport;
import dev.retrycensus.checker.report.ClassifyOffer;
import dev.retrycensus.checker.review.Adoption;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.checker.review.Extension;
import dev.retrycensus.checker.source.Base;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Internal: the part of the engine that only a reviewer's commands use, and no promise covers. */
public final class Reviews {
  private final RetryCensus engine;
  private final RegistryFile file;
  private final Invocation commands;
  private final List<String> sources;

  public Reviews(Options options) {
    this.engine = new RetryCensus(options);
    this.commands = options.commands();
    this.sources =
        options.sources().stream()
            .map(
                path ->
                    options
                        .workingDirectory()
                        .relativize(options.root().resolve(path).normalize())
                        .toString())
            .toList();
    this.file = new RegistryFile(options.registry());
  }

  /** As {@link RetryCensus#init(Set)}, with limits, each as {@code NAME=VALUE}. */
  public Adoption init(Set<Family> families, List<String> limits) {
    return engine.init(families, limits);
  }

  /** Sets limits in a registry that exists, and says so in lines for people. */
  public List<String> setLimits(List<String> limits) {
    return engine.attempt(
        () -> {
          file.update(
              registry -> Adoption.withLimits(Recorder.requireCurrent(registry, commands), limits));
          return List.of(
              "Wrote the limits. To see what is over them: "
                  + commands.onTree("list", "--over-limit"));
        });
  }

  /** Adds the unclassified sites of these families and forms to the backlog. */
  public Extension extend(Set<Family> families, Set<String> forms) {
    return engine.attempt(
        () -> Extension.apply(engine::survey, file, families, forms, engine.rules().today()));
  }

  /**
   * The evidence on one site. It needs no registry, and writes nothing.
   *
   * @param site an id, a unique part of one, or {@code path:line}
   * @param assumptions values for operands of the forecast, by name
   */
  public Explanation explain(String site, Map<String, String> assumptions) {
    return engine.attempt(
        () -> {
          Registry registry = engine.registryIfAny();
          Survey survey = engine.survey(registry.scope());
          Set<Family> off = EnumSet.allOf(Family.class);
          off.removeAll(registry.scope().families());
          if (!off.isEmpty() && selector(survey).matching(site).isEmpty()) {
            // A loop can be explained before its family is switched on.
            Survey other = engine.survey(registry.scope().withFamilies(off));
            survey = selector(other).matching(site).isEmpty() ? survey : other;
          }
          return new Explainer(survey, registry)
              .explain(selector(survey).select(site), assumptions);
        });
  }

  /** What has to be run before the site can be classified, if anything has. */
  public Optional<ClassifyOffer.Offer> prerequisite(Site site) {
    if (!file.exists()) {
      String[] options =
          sources.isEmpty() ? new String[0] : new String[] {"--sources", String.join(",", sources)};
      return first("There is no registry yet", commands.onTree("init", options));
    }
    Registry registry = engine.attempt(file::read);
    if (!Recorder.isCurrent(registry)) {
      return first("An earlier release wrote the registry", commands.onTree("upgrade"));
    }
    return registry.scope().families().contains(site.family())
        ? Optional.empty()
        : first(
            "The registry leaves out sites of this family",
            commands.onTree("init", "--extend", "--family", site.family().label()));
  }

  private static Optional<ClassifyOffer.Offer> first(String why, String command) {
    return Optional.of(new ClassifyOffer.Offer(why + ". Before a command below, run", command));
  }

  /** As {@link RetryCensus#list(Set)}. {@code looked} is told what was read. */
  public List<Listing> list(Set<Family> families, Consumer<Sight> looked) {
    return engine.list(families, looked);
  }

  /** A folder, or a revision's merge base with HEAD; if {@code exact}, the revision itself. */
  public Base base(String name, boolean exact) {
    return engine.base(name, exact);
  }

  /** As {@link RetryCensus#diff(String, Set)}. {@code looked} is told what was read. */
  public List<Change> diff(Base base, Set<Family> families, Consumer<Sight> looked) {
    return engine.diff(base, families, looked);
  }

  /** As {@link RetryCensus#report()}, with one or more trees on the page. */
  public static String report(List<Options> services) {
    return HtmlReport.render(
        services.stream().map(one -> new RetryCensus(one).service(services.size() > 1)).toList(),
        LocalDate.now(services.get(0).clock()));
  }

  public Invocation commands() {
    return commands;
  }

  public boolean hasLimits() {
    return engine.attempt(() -> !engine.registryIfAny().limits().isEmpty());
  }

  private static SiteSelector selector(Survey survey) {
    return new SiteSelector(survey);
  }

  /** Lends a reviewer one look at the tree, for any number of answers. */
  public void withClassifier(Consumer<Classifier> reviewer) {
    engine.attempt(
        () -> {
          Registry registry = file.read();
          Classifier classifier =
              new Classifier(engine.survey(registry.scope()), file, registry, engine.rules());
          reviewer.accept(classifier);
          return classifier;
        });
  }
}
