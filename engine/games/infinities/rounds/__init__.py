"""Set-up and the four phases of a round."""
