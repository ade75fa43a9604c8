"""Reads a table with Orange and prints three 10-fold accuracies; with `--read-only`, only reads it."""

import sys

from Orange.data import Domain, Table

data = Table(sys.argv[1])
if "--read-only" not in sys.argv:
    from Orange.classification import KNNLearner, NaiveBayesLearner, TreeLearner
    from Orange.evaluation import CA, CrossValidation

    outcome = data.domain["Outcome"]
    data = data.transform(Domain([column for column in data.domain.attributes if column != outcome], outcome))
    print(*CA(CrossValidation(k=10)(data, [NaiveBayesLearner(), KNNLearner(n_neighbors=5), TreeLearner()])))
