"""The line protocol, and the terminal that speaks it too."""
