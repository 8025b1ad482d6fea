"""The screens, which show the steps and put the questions of the dialogs."""
