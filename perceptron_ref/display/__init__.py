"""Tables and pictures. Each result has str() and .save(path), and shows itself in a notebook.

    trace_table    a traced run as a person would work it by hand
    plot_boundary  the examples, and where a classifier says what
    plot_fit       a fitted line over its data
    plot_history   mistakes or loss, epoch by epoch
    plot_network   a network's weights and thresholds

The pictures are self-contained SVG.
"""

from .boundary import plot_boundary
from .curves import plot_fit, plot_history
from .diagram import plot_network
from .table import trace_table

__all__ = ["plot_boundary", "plot_fit", "plot_history", "plot_network", "trace_table"]
