package dev.retrycensus.maven;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.report.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/**
 * A goal that looks at the whole tree, and so runs once however many modules inherit it.
 *
 * <p>Paths are strings, since Maven would resolve a File anew in each module.
 */
abstract class CensusMojo extends AbstractMojo {
  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  /** The tree to read. The default is the project's top folder, where relative paths start. */
  @Parameter(property = "retry-census.root")
  private @Nullable String root;

  /** The registry. The default is retry-census.json in the root. */
  @Parameter(property = "retry-census.registry")
  private @Nullable String registry;

  /** Parse every file in full. Slower, with the same result. */
  @Parameter(property = "retry-census.exhaustive", defaultValue = "false")
  private boolean exhaustive;

  /** Do nothing. */
  @Parameter(property = "retry-census.skip", defaultValue = "false")
  private boolean skip;

  /** The goal's own parameters: two executions that agree in all do the same work. */
  abstract List<Object> parameters();

  abstract void run(Options options) throws IOException, MojoFailureException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped.");
      return;
    }
    try {
      runOnce(options());
    } catch (NoVerdictException | IOException e) {
      throw new MojoExecutionException(
          Text.printable(Invocation.inText(FrontEnd.MAVEN, String.valueOf(e.getMessage()))), e);
    }
  }

  private Options options() {
    Reactor reactor = new Reactor(session);
    Options options = Options.of(root == null ? reactor.topOfAllModules() : resolve(root));
    options =
        options
            .withExhaustive(exhaustive)
            .withWorkingDirectory(reactor.top())
            .withFrontEnd(FrontEnd.MAVEN);
    return registry == null ? options : options.withRegistry(resolve(registry));
  }

  /** The first module to get here does the work. The others wait, and share its fate. */
  private void runOnce(Options options) throws IOException, MojoFailureException {
    Object work = List.of(getClass(), options.root(), options.registry(), exhaustive, parameters());
    SessionData shared = session.getRepositorySession().getData();
    CompletableFuture<Boolean> succeeded = new CompletableFuture<>();
    if (shared.set(work, null, succeeded)) {
      try {
        run(options);
        succeeded.complete(true);
      } finally {
        succeeded.complete(false);
      }
    } else if (((CompletableFuture<?>) shared.get(work)).join().equals(true)) {
      getLog().info("Already done in this build.");
    } else {
      throw new MojoFailureException("It has already failed in another module of this build.");
    }
  }

  final Path resolve(String path) {
    return new Reactor(session).top().resolve(path).normalize();
  }
}
