"""The daemon as a process: its wiring, signals and watchdog."""
