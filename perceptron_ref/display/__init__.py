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

from .boundary import plot_boundary
from .diagram import plot_network
from .fit import plot_fit
from .history import plot_history
from .steps import plot_steps
from .table import trace_table
from .valley import plot_loss

__all__ = [
    "plot_boundary", "plot_fit", "plot_history", "plot_loss", "plot_network", "plot_steps",
    "trace_table",
]  # fmt: skip
