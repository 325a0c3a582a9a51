"""Tables and pictures. Each result has str() and .save(path), and shows itself in a notebook.

    trace_table    a traced run as a person would work it by hand
    plot_boundary  the examples, and where a classifier says what
    plot_steps     the first updates, side by side
    plot_fit       a fitted line over its data
    plot_loss      the contours of the loss, and the path that a run took
    plot_history   updates or loss, epoch by epoch
    plot_network   a network's weights and thresholds

The pictures are self-contained SVG.
"""

from .pictures.boundary import plot_boundary
from .pictures.fitted_line import plot_fit
from .pictures.history import plot_history
from .pictures.loss import plot_loss
from .pictures.network import plot_network
from .pictures.steps import plot_steps
from .tables.table import trace_table

__all__ = [
    "plot_boundary", "plot_fit", "plot_history", "plot_loss", "plot_network", "plot_steps",
    "trace_table",
]  # fmt: skip
