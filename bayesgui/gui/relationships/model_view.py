"""A network classifier under Understand."""

from bayesgui.gui.actions import Actions
from bayesgui.gui.relationships.explorer import Explorer
from bayesgui.gui.understand.view import ModelView
from bayesgui.gui.widgets.controls import label
from bayesgui.gui.widgets.layout import column, row
from bayesgui.present.relationships.classifier import links_to_draw, model_findings, network_fit, shape_sentence
from bayesgui.workflow.model import Trained


class NetworkView(ModelView):
    title = "Network"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._explorer, self._shape = Explorer(actions), label("", "muted", wrap=True)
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
        self._explorer.show_network(fitted.network, (), links_to_draw(fitted), words)
        self._explorer.choose(fitted.target)
