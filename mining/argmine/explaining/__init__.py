"""Why a statement has its status, in the words that the commands, the app and the report show."""
