"""What every game needs. It takes only what two games already do."""
