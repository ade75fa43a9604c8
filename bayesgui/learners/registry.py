"""Every learner and its fitted value. A new learner adds itself to these two unions."""

from typing import TypeAlias, get_args

from bayesgui.learners.c45 import C45, Tree
from bayesgui.learners.contract import Learner
from bayesgui.learners.full_bayes import FullBayes, FullBayesFit
from bayesgui.learners.knn import Knn, KnnFit
from bayesgui.learners.naive_bayes import NaiveBayes, NaiveBayesFit
from bayesgui.learners.network import NetworkClassifier, NetworkFit
from bayesgui.learners.points import PointsFit, PointsLearner

AnyLearner: TypeAlias = NaiveBayes | Knn | C45 | PointsLearner | FullBayes | NetworkClassifier
AnyFitted: TypeAlias = NaiveBayesFit | KnnFit | Tree | PointsFit | FullBayesFit | NetworkFit

USUAL: tuple[AnyLearner, ...] = (NaiveBayes(), Knn(), C45(), PointsLearner())


def short_name(learner: Learner | type[Learner]) -> str:
    """`nb`, as the command line and the files spell it."""
    return str(learner.__struct_config__.tag)


LEARNERS: dict[str, type[AnyLearner]] = {short_name(kind): kind for kind in get_args(AnyLearner)}
