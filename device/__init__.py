"""The daemon: loop, screens, saved games, table page, simulated table and command line."""
