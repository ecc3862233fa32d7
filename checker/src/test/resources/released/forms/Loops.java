package shop;

import java.io.IOException;

class Loops {
  void exception(Client client) throws InterruptedException {
    for (int attempt = 0; attempt < 3; attempt++) {
      try {
        client.send();
        return;
      } catch (IOException e) {
        Thread.sleep(100);
      }
    }
  }

  void result(Client client) throws InterruptedException {
    int retries = 0;
    while (!client.connect() && retries++ < 3) {
      Thread.sleep(100);
    }
  }
}
