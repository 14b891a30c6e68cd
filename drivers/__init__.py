"""One file per part: a small protocol, the real driver and its stand-in."""
