resilience4j:
  retry:
    instances:
      stock:
        enableExponentialBackoff: true
        exponentialBackoffMultiplier: 2
