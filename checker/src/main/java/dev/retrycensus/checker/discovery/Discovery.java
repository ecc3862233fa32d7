package dev.retrycensus.checker.discovery;

import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.bounds.CallSites;
import dev.retrycensus.checker.java.detect.Candidate;
import dev.retrycensus.checker.java.detect.Detector;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.detect.growth.GrowthDetector;
import dev.retrycensus.checker.java.detect.loop.LoopDetector;
import dev.retrycensus.checker.java.detect.loop.ReentryDetector;
import dev.retrycensus.checker.java.detect.policy.OutsideRetries;
import dev.retrycensus.checker.java.detect.policy.OwnTypes;
import dev.retrycensus.checker.java.detect.policy.PolicyDetector;
import dev.retrycensus.checker.java.detect.policy.PolicyVocabulary;
import dev.retrycensus.checker.java.detect.retryafter.HeaderConstant;
import dev.retrycensus.checker.java.detect.retryafter.HeaderNames;
import dev.retrycensus.checker.java.detect.retryafter.RetryAfterDetector;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.library.ConfigKeys;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.Reading;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceFile.Role;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.checker.source.SourceTree;
import dev.retrycensus.checker.unread.Dialect;
import dev.retrycensus.checker.unread.UnreadFile;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs the detectors over a tree, in two passes. The first reads every file, finds what one file
 * can show, and gathers the declarations that matter elsewhere: backoff classes and header
 * constants. The second revisits only those files that name one of them, or a library's policy.
 */
public final class Discovery {
  private final Workspace workspace;
  private final Scope scope;
  private final Consumer<JavaFile> guest;

  /** {@code telling} says whether the file's own words call for the second pass. */
  private record FirstPass(
      SourceFile file,
      boolean telling,
      boolean namesRetrier,
      List<Candidate> candidates,
      List<OwnTypes.Declared> types,
      List<HeaderConstant> constants) {}

  private Discovery(Workspace workspace, Scope scope, Consumer<JavaFile> guest) {
    this.guest = guest;
    this.workspace = workspace;
    this.scope = scope;
  }

  /**
   * Finds the sites of the scope's families.
   *
   * @throws SourceException if a file cannot be read, or there is none to read
   */
  public static Census run(Workspace workspace, Scope scope) {
    return run(workspace, scope, file -> {});
  }

  /** {@code guest} is shown each Java file once, with what the first pass has parsed in it. */
  public static Census run(Workspace workspace, Scope scope, Consumer<JavaFile> guest) {
    return new Discovery(workspace, scope, guest).census();
  }

  /** Runs the detectors on a sample, for the sake of the classes and tables that this loads. */
  public static void rehearse(String source) {
    JavaFile file = JavaFile.index("Sample.java", SourceText.of(source));
    PolicyVocabulary policies = new PolicyVocabulary(new OwnTypes(List.of(), List.of()));
    for (Detector detector :
        List.of(new GrowthDetector(file), new PolicyDetector(file, policies))) {
      detect(file, detector, new ArrayList<>()).forEach(Candidate::of);
    }
  }

  private Census census() {
    SourceTree tree = workspace.tree();
    List<SourceFile> files = tree.files(Role.PRODUCTION, Language.JAVA);
    List<SourceFile> unread = Dialect.filesOf(tree);
    if (files.isEmpty() && unread.isEmpty()) {
      throw new SourceException(
          tree.root()
              + ": no Java source file to read (test source sets, build output, ignored files and"
              + " scope.exclude do not count)");
    }
    List<Candidate> candidates = new ArrayList<>();
    List<OwnTypes.Declared> types = new ArrayList<>();
    List<HeaderConstant> constants = new ArrayList<>();
    List<SourceFile> telling = new ArrayList<>();
    List<SourceFile> naming = new ArrayList<>();
    for (FirstPass found : workspace.workers().map(files, this::firstPass)) {
      candidates.addAll(found.candidates());
      types.addAll(found.types());
      constants.addAll(found.constants());
      if (found.namesRetrier()) {
        naming.add(found.file());
      }
      if (found.telling()) {
        telling.add(found.file());
      }
    }
    candidates.addAll(
        secondPass(
            telling,
            new OwnTypes(types, scope.policies()),
            new HeaderNames(withCopies(constants))));
    if (wants(Family.POLICY)) {
      candidates.addAll(configSites());
      candidates.addAll(inEach(unread, Discovery::unreadSites));
      List<Construct> others =
          candidates.stream()
              .filter(one -> one.setAsideBy() == null)
              .map(Candidate::construct)
              .toList();
      candidates.addAll(CallSites.in(workspace, others, naming));
    }
    return Numbering.census(withoutRepeatedUnparsed(candidates), tree.coverage());
  }

  private FirstPass firstPass(SourceFile source) {
    JavaFile file = workspace.load(source);
    List<Candidate> candidates = new ArrayList<>();
    List<Match> growth = List.of();
    // A class is a policy by the growth in it, so that family needs this detector too.
    if (wants(Family.GROWTH) || wants(Family.POLICY)) {
      growth = detect(file, new GrowthDetector(file), candidates);
    }
    if (wants(Family.GROWTH)) {
      growth.forEach(match -> candidates.add(Candidate.of(match)));
    }
    if (wants(Family.RETRY_LOOP)) {
      List<Match> loops = detect(file, new LoopDetector(file), candidates);
      loops.addAll(detect(file, new ReentryDetector(file), candidates));
      loops.forEach(match -> candidates.add(Candidate.of(match)));
    }
    guest.accept(file);
    boolean telling =
        workspace.exhaustive()
            || (wants(Family.POLICY) && PolicyVocabulary.isSpokenIn(file))
            || (wants(Family.RETRY_AFTER) && HeaderNames.isMentionedIn(file));
    return new FirstPass(
        source,
        telling,
        wants(Family.POLICY) && (workspace.exhaustive() || OutsideRetries.isSpokenIn(file)),
        candidates,
        wants(Family.POLICY) ? OwnTypes.declaredIn(file, growth) : List.of(),
        wants(Family.RETRY_AFTER) ? HeaderConstant.declaredIn(file) : List.of());
  }

  /** Adds the constants that copy a header constant in disguise. Few trees have one. */
  private List<HeaderConstant> withCopies(List<HeaderConstant> found) {
    Set<HeaderConstant> constants = new LinkedHashSet<>(found);
    Set<String> followed = new HashSet<>();
    while (true) {
      Set<String> names = new HashSet<>();
      constants.stream().filter(HeaderConstant::isInDisguise).forEach(c -> names.add(c.name()));
      names.removeAll(followed);
      if (!followed.addAll(names)) {
        return List.copyOf(constants);
      }
      List<SourceFile> files = workspace.mentioning(names);
      workspace
          .workers()
          .map(files, file -> HeaderConstant.declaredIn(workspace.load(file), names::contains))
          .forEach(constants::addAll);
    }
  }

  private List<Candidate> secondPass(
      List<SourceFile> telling, OwnTypes ownTypes, HeaderNames headerNames) {
    PolicyVocabulary policyWords = new PolicyVocabulary(ownTypes);
    Set<String> declared = new HashSet<>(policyWords.ownNames());
    declared.addAll(headerNames.constantNames());
    Set<SourceFile> files = new TreeSet<>(Comparator.comparing(SourceFile::path));
    files.addAll(telling);
    files.addAll(workspace.mentioning(declared));
    return inEach(
        List.copyOf(files),
        source -> {
          JavaFile file = workspace.load(source);
          List<Candidate> candidates = new ArrayList<>();
          List<Match> matches = new ArrayList<>();
          if (wants(Family.POLICY)) {
            matches.addAll(detect(file, new PolicyDetector(file, policyWords), candidates));
          }
          if (wants(Family.RETRY_AFTER)) {
            matches.addAll(detect(file, new RetryAfterDetector(headerNames), candidates));
          }
          matches.forEach(match -> candidates.add(Candidate.of(match)));
          return candidates;
        });
  }

  private static List<Candidate> unreadSites(SourceFile file) {
    return new UnreadFile(file)
        .suspects().stream().map(one -> Candidate.unread(file.path(), one.code())).toList();
  }

  private List<Candidate> configSites() {
    List<SourceFile> files = workspace.tree().files(Role.PRODUCTION, Language.PROPERTIES);
    files.addAll(workspace.tree().files(Role.PRODUCTION, Language.YAML));
    return inEach(files, this::configSites);
  }

  private List<Candidate> configSites(SourceFile file) {
    SourceText text = file.read();
    boolean mayMatch = ConfigKeys.mayMatch(text);
    if (!mayMatch && !workspace.exhaustive()) {
      return List.of();
    }
    Reading reading = Settings.read(file.path(), text);
    if (reading instanceof Reading.Malformed malformed) {
      return mayMatch
          ? List.of(Candidate.unparsedConfig(file.path(), text, malformed.fault()))
          : List.of();
    }
    return ConfigKeys.policies(((Reading.WellFormed) reading).settings()).stream()
        .map(block -> Candidate.of(file.path(), block.form(), block.settings()))
        .toList();
  }

  /** Returns the matches, and adds to {@code unparsed} the members that might have held one. */
  private static List<Match> detect(JavaFile file, Detector detector, List<Candidate> unparsed) {
    List<Match> matches = new ArrayList<>();
    for (Member member : file.members()) {
      boolean worthParsing = file.parsedInFull() || detector.mayMatch(member);
      if (worthParsing && member.syntax().isPresent()) {
        matches.addAll(detector.detect(member));
      } else if (worthParsing) {
        unparsed.add(Candidate.unparsed(member));
      }
    }
    return matches;
  }

  /** Several detectors may have wanted the same member. */
  private static List<Candidate> withoutRepeatedUnparsed(List<Candidate> candidates) {
    Set<String> seen = new HashSet<>();
    return candidates.stream()
        .filter(
            c ->
                c.form() != Form.UNPARSED || seen.add(c.path() + ":" + c.line() + ":" + c.column()))
        .toList();
  }

  private List<Candidate> inEach(
      List<SourceFile> files, Function<SourceFile, List<Candidate>> work) {
    List<Candidate> all = new ArrayList<>();
    workspace.workers().map(files, work).forEach(all::addAll);
    return all;
  }

  private boolean wants(Family family) {
    return scope.families().contains(family);
  }
}
