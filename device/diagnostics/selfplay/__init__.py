"""A bot that plays whole games at random, to find the faults that examples miss."""
