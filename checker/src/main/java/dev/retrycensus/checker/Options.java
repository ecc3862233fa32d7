package dev.retrycensus.checker;

import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.source.Progress;
import dev.retrycensus.registry.RegistryFile;
import java.nio.file.Path;
import java.time.Clock;

/**
 * What a run looks at, and how. Start from {@link #of}: a later release may add components.
 *
 * @param strict whether a check fails on the backlog and on accepted risks
 * @param exhaustive whether to parse every file in full; slower, with the same result
 * @param clock says which accepted risks have expired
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
    FrontEnd frontEnd) {

  public Options {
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
        FrontEnd.COMMAND_LINE);
  }

  public Options withRegistry(Path registry) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd);
  }

  public Options withStrict(boolean strict) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd);
  }

  public Options withExhaustive(boolean exhaustive) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd);
  }

  public Options withClock(Clock clock) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd);
  }

  public Options withProgress(Progress progress) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd);
  }

  public Options withWorkingDirectory(Path workingDirectory) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd);
  }

  public Options withFrontEnd(FrontEnd frontEnd) {
    return new Options(
        root, registry, strict, exhaustive, clock, progress, workingDirectory, frontEnd);
  }

  Invocation commands() {
    return Invocation.from(frontEnd, workingDirectory, root, registry);
  }
}
