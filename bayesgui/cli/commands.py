"""The commands. Each is the module of its name, with `add_arguments(parser)` and `run(args)`."""

COMMANDS = {
    "inspect": "show how a table is read",
    "compare": "test models on a table and compare them",
    "train": "train a model and save it",
    "predict": "use a saved model on a table",
    "review": "set an exported list against the real results",
    "prepare": "run a project's preparation steps and write the table",
    "show": "show what a saved model learned",
    "generate": "make up rows that follow a saved model",
    "network": "learn a Bayesian network from a table, or open a .bif file",
    "correlate": "show correlations and covariances",
    "crosstab": "show the confusion matrix of two columns",
}
