"""What a hero can spend Action Points on. Each module offers its part of the menu."""
