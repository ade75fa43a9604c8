"""Reads a CSV with pandas and prints three 10-fold accuracies, as a scikit-learn user would."""

import sys

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

table = pd.read_csv(sys.argv[1])
outcome = table.pop("Outcome").factorize()[0]
numbers = table.select_dtypes("number").columns
prepare = make_column_transformer(
    (make_pipeline(SimpleImputer(), MinMaxScaler()), numbers),
    remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
)
learners = [GaussianNB(), KNeighborsClassifier(5), DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2)]
hits = [0] * len(learners)
for learn, test in StratifiedKFold(10, shuffle=True, random_state=1).split(table, outcome):
    # Prepared once for all three learners, which is quicker than a pipeline for each.
    learned, tested = prepare.fit_transform(table.iloc[learn]), prepare.transform(table.iloc[test])
    for at, learner in enumerate(learners):
        hits[at] += (learner.fit(learned, outcome[learn]).predict(tested) == outcome[test]).sum()
print(*(count / len(table) for count in hits))
