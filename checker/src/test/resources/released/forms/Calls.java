class Calls {
  void read(Api api) {
    Kit.withRetries(() -> api.get(), 5);
  }
}
