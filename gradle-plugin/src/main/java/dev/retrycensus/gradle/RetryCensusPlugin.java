package dev.retrycensus.gradle;

import java.util.Map;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Gives the top project a task for each command, and makes every {@code check} run the gate. */
public final class RetryCensusPlugin implements Plugin<Project> {
  private static final String CHECK = "retryCensusCheck";

  /** The commands that need no task class of their own, with their descriptions. */
  private static final Map<String, String> PLAIN_COMMANDS =
      Map.of(
          "init", "Writes a first registry, with today's sites in the backlog.",
          "list", "Lists what each retry does.",
          "diff", "Shows what a change does to the retries.",
          "explain", "Shows the evidence on the site in --args.",
          "classify", "Records the review of the site in --args.",
          "review", "Asks about each site that waits for a review.",
          "sync", "Lets the registry follow code that has moved.",
          "upgrade", "Brings the registry up to this release.");

  @Override
  public void apply(Project project) {
    if (project.getParent() != null) {
      throw new GradleException(
          "Apply dev.retrycensus to the top project only, not to "
              + project.getPath()
              + ". One run reads the whole build, since a bound is often in another project.");
    }
    registerTasks(project, createSettings(project));
    project.allprojects(RetryCensusPlugin::addGateToCheck);
  }

  private static RetryCensusExtension createSettings(Project project) {
    RetryCensusExtension settings =
        project.getExtensions().create("retryCensus", RetryCensusExtension.class);
    settings.getRoot().convention(project.getLayout().getProjectDirectory());
    settings.getExhaustive().convention(false);
    settings.getStrict().convention(false);
    settings.getWarn().convention(false);
    settings.getRequireRegistry().convention(true);
    return settings;
  }

  private static void registerTasks(Project project, RetryCensusExtension settings) {
    TaskContainer tasks = project.getTasks();
    DirectoryProperty build = project.getLayout().getBuildDirectory();
    boolean hasWrapper = project.file("gradlew").isFile();

    TaskProvider<UnpackChecker> unpack = tasks.register("unpackRetryCensus", UnpackChecker.class);
    unpack.configure(task -> task.getJar().set(build.file("retry-census/retry-census.jar")));
    tasks
        .withType(CommandTask.class)
        .configureEach(
            task -> {
              task.setGroup("retry-census");
              task.getChecker().set(unpack.flatMap(UnpackChecker::getJar));
              task.getHasWrapper().set(hasWrapper);
            });

    PLAIN_COMMANDS.forEach(
        (command, description) ->
            tasks
                .register(taskName(command), CommandTask.class, command, settings)
                .configure(task -> task.setDescription(description)));
    tasks.named(taskName("diff"), CommandTask.class, task -> task.getArgs().convention("HEAD"));

    // Gradle may run tasks side by side, and `gradle retryCensusSync check` means one by one.
    Object[] earlier = PLAIN_COMMANDS.keySet().stream().map(RetryCensusPlugin::taskName).toArray();
    tasks
        .register(CHECK, CheckTask.class, settings)
        .configure(
            task -> {
              task.setDescription("Compares the code with the registry, and fails on drift.");
              task.mustRunAfter(earlier);
            });
    tasks
        .register(taskName("report"), ReportTask.class, settings)
        .configure(
            task -> {
              task.setDescription("Writes the census as one HTML page.");
              task.getPage().convention(build.file("reports/retry-census.html"));
              task.mustRunAfter(earlier);
            });
  }

  private static String taskName(String command) {
    return "retryCensus" + Character.toUpperCase(command.charAt(0)) + command.substring(1);
  }

  private static void addGateToCheck(Project project) {
    project
        .getPlugins()
        .withType(
            LifecycleBasePlugin.class,
            base -> project.getTasks().named("check", check -> check.dependsOn(":" + CHECK)));
  }
}
