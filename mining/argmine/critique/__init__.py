"""Testing arguments: their types, and the critical questions that go with each."""
