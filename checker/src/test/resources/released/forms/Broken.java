package shop;

class Broken {
  void half(int attempt) { use(1L << attempt }
}
