"""The model file: its inputs and their roles, the kinds of evidence, the tasks and the categories."""
