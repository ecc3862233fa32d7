package dev.retrycensus.gradle;

import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.tools.ant.types.Commandline;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.VerificationException;
import org.gradle.api.tasks.options.Option;
import org.gradle.process.ExecOperations;
import org.gradle.process.JavaExecSpec;

/**
 * Runs one command of the checker, in a process of its own.
 *
 * <p>It is no JavaExec, which would get the project's toolchain, and that may be older than Java
 * 17.
 */
@UntrackedTask(because = "a witness can cite any file, and an accepted risk can expire")
public abstract class CommandTask extends DefaultTask {
  private static final int FINDINGS = 1;

  private final String command;
  final RetryCensusExtension settings;

  @Inject
  public CommandTask(String command, RetryCensusExtension settings) {
    this.command = command;
    this.settings = settings;
  }

  @Internal
  @Option(option = "args", description = "The command's arguments. --args=--help lists them.")
  public abstract Property<String> getArgs();

  @InputFile
  public abstract RegularFileProperty getChecker();

  /** Whether the commands that a message suggests start with {@code ./gradlew}. */
  @Internal
  public abstract Property<Boolean> getHasWrapper();

  @Inject
  protected abstract ExecOperations getProcesses();

  @TaskAction
  public void run() {
    int exit = getProcesses().javaexec(this::describe).getExitValue();
    if (exit != 0) {
      String failure = "retry-census " + command + " failed. The reason is above.";
      throw exit == FINDINGS ? new VerificationException(failure) : new GradleException(failure);
    }
  }

  private void describe(JavaExecSpec java) {
    java.classpath(getChecker());
    java.getMainClass().set("dev.retrycensus.checker.cli.Main");
    // The run is too short for the optimising compiler or a concurrent collector to pay off.
    java.jvmArgs("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    java.setWorkingDir(settings.getRoot());
    java.environment("RETRY_CENSUS_FRONT_END", getHasWrapper().get() ? "gradle-wrapper" : "gradle");
    java.args(command).args(arguments());
    java.setIgnoreExitValue(true);
    // Whoever holds the input swallows it, so only the command that asks questions gets it.
    if (command.equals("review")) {
      java.setStandardInput(System.in);
    }
  }

  /** An option that the user typed takes the place of the same one from the build script. */
  private List<String> arguments() {
    List<String> typed = List.of(Commandline.translateCommandline(getArgs().getOrElse("")));
    List<String> typedNames = typed.stream().map(CommandTask::optionName).toList();
    List<String> all = new ArrayList<>(configuredOptions());
    all.removeIf(option -> typedNames.contains(optionName(option)));
    all.addAll(typed);
    return all;
  }

  private static String optionName(String word) {
    return word.split("=", 2)[0];
  }

  /** Each is one word, such as {@code --strict} or {@code --registry=FILE}. */
  List<String> configuredOptions() {
    List<String> options = new ArrayList<>();
    if (settings.getRegistry().isPresent()) {
      options.add("--registry=" + settings.getRegistry().get().getAsFile());
    }
    if (settings.getExhaustive().get()) {
      options.add("--exhaustive");
    }
    return options;
  }
}
