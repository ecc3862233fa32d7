package shop;

import java.io.IOException;
import java.util.UUID;

class Calls {
  Object fetch(Store store) throws IOException {
    for (int attempt = 1; attempt <= 3; attempt++) {
      try {
        return store.get();
      } catch (IOException e) {
        log(e);
      }
    }
    throw new IOException("gave up");
  }

  Object replace(Store store) throws IOException {
    for (int attempt = 1; attempt <= 3; attempt++) {
      try {
        return store.put("price", 5);
      } catch (IOException e) {
        log(e);
      }
    }
    throw new IOException("gave up");
  }

  Object charge(Store store) throws IOException {
    String key = UUID.randomUUID().toString();
    for (int attempt = 1; attempt <= 3; attempt++) {
      try {
        return store.charge(key);
      } catch (IOException e) {
        log(e);
      }
    }
    throw new IOException("gave up");
  }

  Object connect(Store store) throws IOException {
    for (int attempt = 1; attempt <= 3; attempt++) {
      try {
        return store.connect();
      } catch (IOException e) {
        log(e);
      }
    }
    throw new IOException("gave up");
  }

  Object order(Store store) throws IOException {
    for (int attempt = 1; attempt <= 3; attempt++) {
      try {
        return store.hasOrder() ? store.order() : store.placeOrder();
      } catch (IOException e) {
        log(e);
      }
    }
    throw new IOException("gave up");
  }

  Object run(Task task) throws IOException {
    for (int attempt = 1; attempt <= 3; attempt++) {
      try {
        return task.call();
      } catch (IOException e) {
        log(e);
      }
    }
    throw new IOException("gave up");
  }
}
