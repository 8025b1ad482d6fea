"""What every import shares: reading foreign files, building a document, and the account."""
