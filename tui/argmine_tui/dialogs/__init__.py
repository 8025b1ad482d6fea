"""Dialogs: async functions that ask through `Prompts`, and then edit an `OpenDocument`.

Escape cancels a dialog at the question where it waits. An `ArgmineError` ends it with a message.
"""
