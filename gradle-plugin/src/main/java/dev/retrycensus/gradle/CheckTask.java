package dev.retrycensus.gradle;

import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.file.Directory;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** The command {@code check}, with the settings that only it has. */
@UntrackedTask(because = "a witness can cite any file, and an accepted risk can expire")
public abstract class CheckTask extends CommandTask {
  @Inject
  public CheckTask(RetryCensusExtension settings) {
    super("check", settings);
  }

  @Override
  @TaskAction
  public void run() {
    Directory root = settings.getRoot().get();
    File registry = settings.getRegistry().getOrElse(root.file("retry-census.json")).getAsFile();
    // A mistyped root is no reason to pass, and typed arguments may name another registry.
    boolean notAdopted =
        root.getAsFile().isDirectory()
            && Files.notExists(registry.toPath())
            && !getArgs().isPresent();
    if (notAdopted && !settings.getRequireRegistry().get()) {
      // Unlike a warning, this level shows under --quiet too.
      getLogger()
          .quiet(
              "Retries are not checked. {}: no registry here; run `{} -q :retryCensusInit`",
              registry,
              getHasWrapper().get() ? "./gradlew" : "gradle");
    } else {
      super.run();
    }
  }

  @Override
  List<String> configuredOptions() {
    List<String> options = new ArrayList<>(super.configuredOptions());
    if (settings.getStrict().get()) {
      options.add("--strict");
    }
    if (settings.getWarn().get()) {
      options.add("--warn");
    }
    settings.getAlso().get().forEach(report -> options.add("--also=" + report));
    return options;
  }
}
