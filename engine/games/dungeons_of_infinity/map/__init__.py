"""The optional map, which answers what the other rules would ask."""
