"""Rules. No I/O, clock or randomness."""
