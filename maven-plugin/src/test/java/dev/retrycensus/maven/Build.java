package dev.retrycensus.maven;

import java.io.File;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.shared.invoker.DefaultInvocationRequest;
import org.apache.maven.shared.invoker.DefaultInvoker;
import org.apache.maven.shared.invoker.InvocationRequest;
import org.apache.maven.shared.invoker.InvocationResult;
import org.apache.maven.shared.invoker.MavenInvocationException;

/** One real run of Maven, with no network and a local repository of its own. */
record Build(boolean passed, String log) {

  static Build in(Path folder, String... arguments) throws MavenInvocationException {
    StringWriter log = new StringWriter(); // Safe for the two threads that fill it.
    InvocationRequest request =
        new DefaultInvocationRequest()
            .setBaseDirectory(folder.toFile())
            .setLocalRepositoryDirectory(new File(System.getProperty("test.repository")))
            .setUserSettingsFile(new File("src/it/settings.xml").getAbsoluteFile())
            .addShellEnvironment(
                "OUTER_REPOSITORY",
                Path.of(System.getProperty("outer.repository")).toUri().toString())
            .setBatchMode(true)
            .setJavaHome(new File(System.getProperty("java.home")))
            .setMavenOpts("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
            .addShellEnvironment("MAVEN_ARGS", "")
            .setInputStream(InputStream.nullInputStream())
            .setOutputHandler(line -> log.write(line + '\n'))
            .setErrorHandler(line -> log.write(line + '\n'))
            .addArgs(List.of(arguments));
    request.setTimeoutInSeconds(300);
    InvocationResult result = new DefaultInvoker().execute(request);
    if (result.getExecutionException() != null) {
      throw new MavenInvocationException(log.toString(), result.getExecutionException());
    }
    return new Build(result.getExitCode() == 0, log.toString());
  }
}
