package dev.retrycensus.gradle;

import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.UntrackedTask;

/** The command {@code report}, with a place for its page. */
@UntrackedTask(because = "a witness can cite any file, and an accepted risk can expire")
public abstract class ReportTask extends CommandTask {
  @Inject
  public ReportTask(RetryCensusExtension settings) {
    super("report", settings);
  }

  @OutputFile
  public abstract RegularFileProperty getPage();

  @Override
  List<String> configuredOptions() {
    List<String> options = new ArrayList<>(super.configuredOptions());
    options.add("--output=" + getPage().get().getAsFile());
    return options;
  }
}
