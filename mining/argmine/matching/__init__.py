"""Finding the statements that make the same claim, or opposed ones, in different documents."""
