"""The Recipe, the Model, the verbs that join them, and their files."""
