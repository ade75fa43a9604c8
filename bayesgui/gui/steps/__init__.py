"""The preparation steps on the Data tab: their list, and a dialog for each kind."""
