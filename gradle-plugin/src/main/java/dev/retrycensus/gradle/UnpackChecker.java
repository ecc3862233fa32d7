package dev.retrycensus.gradle;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Copies the checker out of the plugin's own jar, to where Java can run it. */
@DisableCachingByDefault(because = "a copy is quicker than a cache")
public abstract class UnpackChecker extends DefaultTask {
  @OutputFile
  public abstract RegularFileProperty getJar();

  @TaskAction
  public void unpack() throws IOException {
    try (InputStream jar = UnpackChecker.class.getResourceAsStream("retry-census.jar")) {
      Files.copy(requireNonNull(jar), getJar().get().getAsFile().toPath(), REPLACE_EXISTING);
    }
  }
}
