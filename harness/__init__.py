"""What the tests and the benchmarks share: simulated servers, crowds and positions."""
