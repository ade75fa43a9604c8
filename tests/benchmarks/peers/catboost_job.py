"""Tests CatBoost on a task's own folds, and prints its scores as JSON.

catboost_job.py TASK.csv classes|marks TREES
"""

import json
import sys

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor

path, kind, trees = sys.argv[1:]
table = pd.read_csv(path)
folds = table.pop("fold").to_numpy()
outcome = table.pop(table.columns[-1]).to_numpy()
categories = list(table.select_dtypes(exclude="number").columns)
table[categories] = table[categories].fillna("")
settings = {"iterations": int(trees), "cat_features": categories, "verbose": False, "allow_writing_files": False}


def class_scores():
    classes, actual = np.unique(outcome, return_inverse=True)
    chances = np.zeros((len(table), len(classes)))
    for fold in np.unique(folds):
        tested = folds == fold
        model = CatBoostClassifier(**settings).fit(table[~tested], actual[~tested])
        chances[np.ix_(tested, model.classes_)] = model.predict_proba(table[tested])
    errors = chances - np.eye(len(classes))[actual]
    return {"accuracy": np.mean(chances.argmax(axis=1) == actual), "brier": np.square(errors).sum(axis=1).mean()}


def mark_scores():
    expected = np.zeros(len(table))
    for fold in np.unique(folds):
        tested = folds == fold
        expected[tested] = CatBoostRegressor(**settings).fit(table[~tested], outcome[~tested]).predict(table[tested])
    return {"r2": 1 - np.square(outcome - expected).mean() / outcome.var()}


print(json.dumps(mark_scores() if kind == "marks" else class_scores()))
