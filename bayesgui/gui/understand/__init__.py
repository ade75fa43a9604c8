"""The Understand tab, with a view for each kind of model."""
