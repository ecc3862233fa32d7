package dev.retrycensus.checker;

import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.discovery.Discovery;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Change;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.gate.Gate;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Standings;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.TreeComparison;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.html.Service;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.review.Adoption;
import dev.retrycensus.checker.review.MergingSync;
import dev.retrycensus.checker.review.Sync;
import dev.retrycensus.checker.review.SyncRequest;
import dev.retrycensus.checker.review.SyncResult;
import dev.retrycensus.checker.review.Upgrade;
import dev.retrycensus.checker.source.Base;
import dev.retrycensus.checker.source.BaseTree;
import dev.retrycensus.checker.source.Coverage;
import dev.retrycensus.checker.source.DeepStack;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.checker.source.Workers;
import dev.retrycensus.checker.unread.Dialect;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryException;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.Scope;
import dev.retrycensus.registry.Witness;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The engine behind every front end. Each call looks at the tree afresh, and throws {@link
 * NoVerdictException} if it cannot. An instance holds no state, so threads may share it.
 *
 * <pre>{@code
 * Verdict verdict = new RetryCensus(Options.of(root).withStrict(true)).check();
 * Format.TEXT.write(verdict, root, log);
 * }</pre>
 */
public final class RetryCensus {
  private final Options options;
  private final RegistryFile registryFile;

  public RetryCensus(Options options) {
    this.options = options;
    this.registryFile = new RegistryFile(options.registry());
  }

  /** Lists the sites, within the registry's scope if there is a registry. */
  public Census scan() {
    return scan(Set.of());
  }

  /** As {@link #scan()}, with these families in the place of the scope's, unless there are none. */
  public Census scan(Set<Family> families) {
    return attempt(
        () -> {
          Scope stated = registryIfAny().scope();
          Scope scope = families.isEmpty() ? stated : stated.withFamilies(families);
          return Discovery.run(workspace(scope), scope);
        });
  }

  /** Works out what each site does, within the registry's scope if there is a registry. */
  public List<Listing> list() {
    return list(Set.of());
  }

  /** As {@link #list()}, with these families in the place of the scope's, unless there are none. */
  public List<Listing> list(Set<Family> families) {
    return list(families, sight -> {});
  }

  List<Listing> list(Set<Family> families, Consumer<Sight> looked) {
    return attempt(
        () -> {
          Registry stored = registryIfAny();
          Scope scope = families.isEmpty() ? stored.scope() : stored.scope().withFamilies(families);
          Survey survey = survey(scope, stored.witnesses());
          looked.accept(sightOf(survey));
          survey.prepareBehaviours(survey.sites());
          return survey.sites().stream()
              .map(Inventory.of(shownRoot(), survey, stored, rules())::row)
              .toList();
        });
  }

  /**
   * The sites that came, went, moved or do something else since {@code base}: a git revision, or a
   * folder that holds the old code. It needs no registry, and writes nothing in the tree.
   */
  public List<Change> diff(String base) {
    return diff(base, Set.of());
  }

  /**
   * As {@link #diff(String)}, with these families in the place of the scope's, unless there are
   * none.
   */
  public List<Change> diff(String base, Set<Family> families) {
    return diff(base(base, true), families, sight -> {});
  }

  Base base(String name, boolean exact) {
    return attempt(
        () ->
            exact
                ? Base.exact(name, options.root(), options.workingDirectory())
                : Base.merged(name, options.root(), options.workingDirectory()));
  }

  List<Change> diff(Base base, Set<Family> families, Consumer<Sight> looked) {
    return attempt(
        () -> {
          Registry registry = registryIfAny();
          try (BaseTree tree = BaseTree.of(base, options.root())) {
            // A change must not hide itself by an edit to the registry.
            Registry earlier = registryIn(tree.root()).orElse(registry);
            Scope both = registry.scope().widenedTo(earlier.scope());
            Scope scope = families.isEmpty() ? both : both.withFamilies(families);
            Survey after = survey(scope);
            looked.accept(sightOf(after));
            Survey before = surveyOfBase(tree.root(), scope);
            List<TreeComparison.Difference> differences = TreeComparison.of(before, after, earlier);
            return differences.isEmpty()
                ? List.of()
                : Inventory.changes(
                    differences,
                    new Inventory(
                        base.name(), before, registry, Standings.in(before, registry, List.of())),
                    Inventory.of(shownRoot(), after, registry, rules()));
          }
        });
  }

  /** Compares the sites with the registry, and looks up every witness. Writes nothing. */
  public Verdict check() {
    return attempt(
        () -> {
          Registry registry = registryFile.read();
          return Gate.judge(survey(registry.scope(), registry.witnesses()), registry, rules());
        });
  }

  /** Writes a first registry, with every site in the backlog. Never overwrites one. */
  public Census init() {
    return init(Set.of());
  }

  /** As {@link #init()}, with these families on beside the default ones. */
  public Census init(Set<Family> families) {
    return init(families, List.of()).census();
  }

  Adoption init(Set<Family> families, List<String> limits) {
    return attempt(
        () -> {
          registryFile.requireAbsent();
          Scope scope = Scope.DEFAULT.plus(families).reading(options.sources());
          Registry start =
              Adoption.withLimits(Registry.empty().edit().scope(scope).build(), limits);
          Workspace workspace = workspace(scope);
          Census census = Discovery.run(workspace, scope);
          WitnessResolver witnesses = new WitnessResolver(workspace, options.registry());
          Adoption adoption =
              Adoption.of(census, survey(census, scope, workspace, witnesses), start);
          registryFile.create(adoption.registry());
          return adoption;
        });
  }

  /**
   * The census and its findings as one HTML page that needs no other file. Store it as UTF-8: that
   * is the encoding which it declares. Writes nothing.
   */
  public String report() {
    return Reviews.report(List.of(options));
  }

  Service service(boolean isOneOfSeveral) {
    return attempt(
        () -> {
          Registry registry = registryFile.read();
          Survey survey = survey(registry.scope());
          survey.prepareBehaviours(survey.sites());
          Gate.Rules rules = new Gate.Rules(registryPath(), false, LocalDate.now(options.clock()));
          Verdict verdict = Gate.judge(survey, registry, rules);
          String name = Objects.toString(options.root().getFileName(), "/");
          Respelling respelling = Respelling.of(registry, survey);
          Inventory inventory =
              new Inventory(
                  shownRoot(),
                  survey,
                  respelling.registry(),
                  Standings.in(survey, respelling.registry(), verdict.findings()));
          List<Listing> rows = survey.sites().stream().map(inventory::row).toList();
          return new Service(
              name, sightOf(survey), isOneOfSeveral, rows, survey, respelling, verdict);
        });
  }

  /**
   * Lets entries and witnesses follow code that moved, and drops those that can go. A registry that
   * git left in conflict is merged first.
   */
  public SyncResult sync(SyncRequest request) {
    String path = shown(options.registry(), options.workingDirectory());
    MergingSync merging = new MergingSync(registryFile, path, options.commands(), request);
    return attempt(() -> merging.run(file -> repair(file, request)));
  }

  private SyncResult repair(RegistryFile file, SyncRequest request) {
    Registry registry = file.read();
    return Sync.run(survey(registry.scope(), registry.witnesses()), file, request, rules().today());
  }

  /**
   * Takes the registry to this release: it records what each site does. Run it on a commit that
   * passed with the release before.
   */
  public SyncResult upgrade(boolean dryRun) {
    return attempt(
        () -> {
          Registry registry = registryFile.read();
          return Upgrade.run(
              survey(registry.scope(), registry.witnesses()), registryFile, rules(), dryRun);
        });
  }

  Gate.Rules rules() {
    return new Gate.Rules(registryPath(), options.strict(), LocalDate.now(options.clock()));
  }

  /** A registry that was asked for by name must be there. */
  Registry registryIfAny() {
    boolean named = !options.registry().equals(Options.of(options.root()).registry());
    return named || registryFile.exists() ? registryFile.read() : Registry.empty();
  }

  Survey survey(Scope scope) {
    return survey(scope, List.of());
  }

  /** {@code cited} are looked up on the way, while discovery has their files in hand. */
  private Survey survey(Scope scope, Collection<Witness> cited) {
    Workspace workspace = workspace(scope);
    WitnessResolver witnesses = new WitnessResolver(workspace, options.registry());
    return survey(
        Discovery.run(workspace, scope, witnesses.inPassing(cited)), scope, workspace, witnesses);
  }

  private Survey survey(
      Census census, Scope scope, Workspace workspace, WitnessResolver witnesses) {
    return new Survey(census.sites(), scope, workspace, witnesses, options.commands());
  }

  /** One that is broken in the base can no longer be mended, and says nothing. */
  private Optional<Registry> registryIn(Path base) {
    try {
      return Optional.of(new RegistryFile(base.resolve(registryPath())))
          .filter(file -> options.registry().startsWith(options.root()) && file.exists())
          .map(RegistryFile::read);
    } catch (RegistryException unreadable) {
      return Optional.empty();
    }
  }

  /** A base may be from before the first source file. */
  private Survey surveyOfBase(Path root, Scope scope) {
    Workspace workspace = workspace(root, scope);
    Coverage coverage = workspace.tree().coverage();
    List<Site> sites =
        coverage.javaFiles() + coverage.configFiles() == 0
                && Dialect.filesOf(workspace.tree()).isEmpty()
            ? List.of()
            : Discovery.run(workspace, scope).sites();
    return new Survey(
        sites,
        scope,
        workspace,
        new WitnessResolver(workspace, options.registry()),
        options.commands());
  }

  private Sight sightOf(Survey survey) {
    return new Sight(shownRoot(), survey.workspace().tree().coverage(), survey.scope().families());
  }

  private String shownRoot() {
    String root = shown(options.root(), options.workingDirectory());
    return root.isEmpty() ? "." : root;
  }

  private Workspace workspace(Scope scope) {
    return workspace(options.root(), scope);
  }

  private Workspace workspace(Path root, Scope scope) {
    List<String> globs = scope.exclude().stream().map(Scope.Exclusion::glob).toList();
    Workers workers = new Workers(Runtime.getRuntime().availableProcessors(), options.progress());
    return new Workspace(
        Workspace.listTree(root, globs)
            .reading(options.root(), scope.reading(options.sources()).sources()),
        workers,
        options.exhaustive());
  }

  /** Relative to the root, like every other path in a report. */
  private String registryPath() {
    return shown(options.registry(), options.root());
  }

  /** Relative to the folder, unless it is on another drive. */
  private static String shown(Path path, Path folder) {
    boolean sameDrive = Objects.equals(path.getRoot(), folder.getRoot());
    return (sameDrive ? folder.relativize(path) : path).toString().replace(File.separatorChar, '/');
  }

  <T> T attempt(Supplier<T> work) {
    // Before the registry is read, so that a mistyped root is not taken for a missing registry.
    if (Files.notExists(options.root())) {
      throw new NoVerdictException(options.root() + ": no such directory");
    }
    if (Files.isRegularFile(options.root())) {
      throw new NoVerdictException(options.root() + ": not a directory");
    }
    try {
      return DeepStack.call(work);
    } catch (RegistryException | SourceException e) {
      throw new NoVerdictException(String.valueOf(e.getMessage()), e);
    }
  }
}
