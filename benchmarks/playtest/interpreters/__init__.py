"""What each story wants of its game's prompts. These follow the flows as they change."""
