package dev.retrycensus.maven;

import dev.retrycensus.checker.NoVerdictException;
import java.nio.file.Path;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Where the modules of a build lie. */
record Reactor(MavenSession session) {

  /**
   * The folder in which Maven was started or, if that is a module's, the folder of the outermost
   * parent POM above it. So a build of one module has the same top as a build of all.
   */
  Path top() {
    Path top = Path.of(session.getExecutionRootDirectory()).toAbsolutePath().normalize();
    for (MavenProject project : session.getAllProjects()) {
      for (MavenProject pom = project; pom != null; pom = pom.getParent()) {
        // A parent from a repository has no folder.
        if (pom.getBasedir() != null && top.startsWith(folder(pom))) {
          top = folder(pom);
        }
      }
    }
    return top;
  }

  /** Refuses a build with a module elsewhere, which would pass without being read. */
  Path topOfAllModules() {
    Path top = top();
    for (MavenProject project : session.getAllProjects()) {
      if (project.getBasedir() != null && !folder(project).startsWith(top)) {
        throw new NoVerdictException(
            folder(project)
                + ": this module lies outside "
                + top
                + "; set the plugin's <root> to the tree to read");
      }
    }
    return top;
  }

  private static Path folder(MavenProject project) {
    return project.getBasedir().toPath().toAbsolutePath().normalize();
  }
}
