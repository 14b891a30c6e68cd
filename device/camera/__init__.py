"""Which reader runs, what it saw, and corrections as examples."""
