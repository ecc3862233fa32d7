package dev.retrycensus.checker;

import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.source.Progress;
import dev.retrycensus.registry.RegistryFile;
import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/**
 * What a run looks at, and how. Start from {@link #of}: a later release may add components.
 *
 * @param strict whether a check fails on the backlog and on accepted risks
 * @param exhaustive whether to parse every file in full; slower, with the same result
 * @param clock says which accepted risks have expired
 * @param sources folders and source jars, relative to the root, to read beside {@code
 *     scope.sources}
 * @param workingDirectory where the user will run the commands that a message suggests
 */
public record Options(
    Path root,
    Path registry,
    boolean strict,
    boolean exhaustive,
    Clock clock,
    Progress progress,
    Path workingDirectory,
    FrontEnd frontEnd,
    List<String> sources) {

  public Options {
    sources = List.copyOf(sources);
    root = root.toAbsolutePath().normalize();
    registry = registry.toAbsolutePath().normalize();
    workingDirectory = workingDirectory.toAbsolutePath().normalize();
  }

  /** The defaults, with the registry at {@code root}. */
  public static Options of(Path root) {
    Path registry = root.resolve(RegistryFile.DEFAULT_NAME);
    return new Options(
        root,
        registry,
        false,
        false,
        Clock.systemUTC(),
        Progress.NONE,
        root,
        FrontEnd.COMMAND_LINE,
        List.of());
  }

  public Options withRegistry(Path registry) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd, sources);
  }

  public Options withStrict(boolean strict) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd, sources);
  }

  public Options withExhaustive(boolean exhaustive) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd, sources);
  }

  public Options withClock(Clock clock) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd, sources);
  }

  public Options withProgress(Progress progress) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd, sources);
  }

  public Options withWorkingDirectory(Path workingDirectory) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd, sources);
  }

  public Options withFrontEnd(FrontEnd frontEnd) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd, sources);
  }

  public Options withSources(List<String> sources) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd, sources);
  }

  /** As {@link #withSources}, for paths that are absolute. */
  public Options withSourcesAt(List<Path> paths) {
    return withSources(
        paths.stream()
            .map(
                path ->
                    root.relativize(path.toAbsolutePath().normalize())
                        .toString()
                        .replace(File.separatorChar, '/'))
            .toList());
  }

  Invocation commands() {
    return Invocation.from(frontEnd, workingDirectory, root, registry);
  }
}
