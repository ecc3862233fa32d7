class Reentries {
  void recursion(String row, int attempt) {
    try {
      send(row);
    } catch (IOException e) {
      recursion(row, attempt + 1);
    }
  }

  void requeue(Job job) {
    try {
      job.run();
    } catch (IOException e) {
      queue.add(job);
    }
  }

  void counted(IOException e) throws IOException {
    if (++retries > 3) throw e;
  }
}
