"""A network classifier under Understand."""

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import Ints
from bayesgui.gui.actions import Actions
from bayesgui.gui.relationships.explorer import Explorer
from bayesgui.gui.understand.view import ModelView
from bayesgui.gui.widgets.controls import label
from bayesgui.gui.widgets.layout import column, row
from bayesgui.learners.network import NetworkFit
from bayesgui.prepare.examples import Examples
from bayesgui.present.relationships.classifier import links_to_draw, model_findings, network_fit, shape_sentence
from bayesgui.workflow.model import Trained


class NetworkView(ModelView):
    title = "Network"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._explorer = Explorer(actions)
        self._shape = label("", "muted", wrap=True)
        self._export = self._explorer.export_button(lambda: "Network")
        self.setLayout(column(row((self._shape, 1), self._export), (self._explorer, 1)))
        actions.state.changed.connect(self._enable_export)
        self._enable_export()

    def _enable_export(self) -> None:
        self._export.setEnabled(self.do.has_current_model())

    def show_model(self, trained: Trained) -> None:
        fitted = network_fit(trained.model)
        self._shape.setText(shape_sentence(fitted))
        words = None if fitted.designed else model_findings(fitted)
        codes = [] if trained.examples is None else _training_codes(fitted, trained.examples)
        self._explorer.show_network(fitted.network, (), links_to_draw(fitted), words, codes)
        self._explorer.choose(fitted.target)


def _training_codes(fitted: NetworkFit, examples: Examples) -> list[Ints]:
    """For predicting, a model blanks the outcome and whatever tells nothing of it. A what-if needs every node."""
    every_node = replace(fitted, information=np.ones_like(fitted.information))
    codes = list(every_node.codes(examples))
    codes[fitted.target] = examples.outcome
    return codes
