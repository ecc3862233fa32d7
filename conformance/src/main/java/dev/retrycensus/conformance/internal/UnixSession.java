package dev.retrycensus.conformance.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the children of a command that has already exited. They have another parent by then, but
 * keep their session. This needs Linux and setsid; elsewhere it changes and finds nothing.
 */
final class UnixSession {
  private static final Path PROC = Path.of("/proc");

  private UnixSession() {}

  /** Returns a command that runs this one, under the same process id, as a session's leader. */
  static List<String> inNewSession(List<String> command, Path directory) {
    // A missing program is left unwrapped, to fail at the start and not look like a crash.
    if (!Files.exists(PROC.resolve("self/stat")) || locate(command.get(0), directory).isEmpty()) {
      return command;
    }
    return locate("setsid", directory)
        .map(setsid -> Stream.concat(Stream.of(setsid.toString(), "--"), command.stream()).toList())
        .orElse(command);
  }

  /** Returns the live processes in the session that this process leads, or led. */
  static List<ProcessHandle> followersOf(ProcessHandle leader) {
    boolean idReused =
        ProcessHandle.of(leader.pid()).filter(now -> !now.equals(leader)).isPresent();
    if (idReused) {
      return List.of();
    }
    return ProcessHandle.allProcesses().filter(process -> runsIn(leader.pid(), process)).toList();
  }

  private static boolean runsIn(long session, ProcessHandle process) {
    try {
      // "pid (name) state parent group session ...", where the name may hold anything.
      String stat = Files.readString(PROC.resolve(process.pid() + "/stat"), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 1).trim().split(" ", 5);
      return fields.length == 5
          && !fields[0].equals("Z")
          && fields[3].equals(Long.toString(session));
    } catch (IOException gone) {
      return false;
    }
  }

  private static Optional<Path> locate(String program, Path directory) {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    Stream<String> folders =
        program.contains("/") ? Stream.of("") : Arrays.stream(path.split(":", -1));
    return folders
        .map(folder -> directory.resolve(folder).resolve(program).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }
}
