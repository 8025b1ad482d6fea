"""Finding statements: sentences, their clauses, and the wording of each."""
