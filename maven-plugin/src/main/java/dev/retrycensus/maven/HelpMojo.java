package dev.retrycensus.maven;

import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Lists the goals and their parameters. */
@Mojo(name = "help", requiresProject = false, aggregator = true, threadSafe = true)
public final class HelpMojo extends AbstractMojo {
  @Parameter(defaultValue = "${plugin}", readonly = true, required = true)
  private PluginDescriptor plugin;

  @Override
  public void execute() {
    for (MojoDescriptor goal : plugin.getMojos()) {
      getLog().info(goal.getFullGoalName() + ": " + oneLine(goal.getDescription()));
      goal.getParameters().stream()
          .filter(parameter -> parameter.isEditable())
          .forEach(
              parameter ->
                  getLog()
                      .info(
                          "  -Dretry-census."
                              + parameter.getName()
                              + ": "
                              + oneLine(parameter.getDescription())));
    }
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\s+", " ");
  }
}
