"""What happens on the table. The baseline was taken on these stories, so they never change.

Every card in them is a made-up test card, and so is every number that a rulebook does not print.
"""
