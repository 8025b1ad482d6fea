"""What every export shares: a writer's input and output, losses, names and saving."""
