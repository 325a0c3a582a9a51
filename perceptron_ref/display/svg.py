"""Just enough SVG. A picture brings its own white card, so it reads the same on any page."""

from ..core import TYPE_CHECKING
from .document import Document, Picture, escaped, text_width

if TYPE_CHECKING:
    from collections.abc import Iterable

INK, FAINT, GRID = "#222", "#666", "#e4e4e4"
# Okabe and Ito's colours, which stay distinct for most colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
# Circle, triangle, square, diamond, triangle down, cross. Six shapes in seven colours make 42.
SHAPES = (
    "m-{0} 0a{0} {0} 0 1 0 {1} 0a{0} {0} 0 1 0-{1} 0z",
    "m0-{2}l{2} {1}h-{3}z",
    "m-{0}-{0}h{1}v{1}h-{1}z",
    "m0-{2}l{2} {2}-{2} {2}-{2}-{2}z",
    "m0 {2}l{2}-{1}h-{3}z",
    "m-{4}-{2}h{0}v{5}h{5}v{0}h-{5}v{5}h-{0}v-{5}h-{5}v-{0}h{5}z",
)
XML = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def element(tag: str, content: str = "", **attributes: object) -> str:
    """Attribute values are ours, never the user's. An _ in a name stands for a hyphen."""
    parts = [tag]
    for name, value in sorted(attributes.items()):  # MicroPython keeps no order of its own
        parts.append(
            f'{name.replace("_", "-")}="{pixels(value) if isinstance(value, float) else value}"'
        )
    return f"<{' '.join(parts)}>{content}</{tag}>" if content else f"<{' '.join(parts)}/>"


def pixels(length: float) -> str:
    return f"{round(length * 100) / 100:g}"


def text(x: float, y: float, words: object, anchor: str = "start", **style: object) -> str:
    return element("text", escaped(words, XML), x=x, y=y, text_anchor=anchor, **style)


def shortened(words: object, most: int) -> str:
    short = str(words)
    if text_width(short) <= most:
        return short
    short = short[:most]
    while text_width(short) >= most:
        short = short[:-1]
    return short + "…"


def outline(points: "Iterable[tuple[float, float]]") -> str:
    """The path through these points."""
    return "M" + "L".join([f"{pixels(x)} {pixels(y)}" for x, y in points])


def line(points: "Iterable[tuple[float, float]]", colour: str = INK, **style: object) -> str:
    return element("path", "", d=outline(points), fill="none", stroke=colour, **style)


def colour_of(series: int) -> str:
    return COLOURS[series % len(COLOURS)]


def markers(points: "Iterable[tuple[float, float]]", series: int, radius: float = 5) -> str:
    sizes = [pixels(radius * factor) for factor in (1, 2, 1.25, 2.5, 0.5, 0.75)]
    shape = SHAPES[series % len(SHAPES)].format(*sizes)
    path = "".join([outline([point]) + shape for point in points])
    edge = radius / 6
    return element("path", d=path, fill=colour_of(series), stroke="#fff", stroke_width=edge)


def picture(width: int, height: int, title: str, parts: "list[str]") -> Document:
    card = [
        element("title", escaped(title, XML)),
        element("rect", width=width, height=height, rx=8, fill="#fff"),
        text(width / 2, 28, shortened(title, width // 9), "middle", font_size=16, font_weight=600),
    ]
    drawing = element(
        "svg",
        "\n" + "\n".join(card + parts) + "\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        fill=INK,
        font_family="system-ui, sans-serif",
        font_size=13,
    )
    return Picture(drawing)


def film(frames: "list[str]") -> "list[str]":
    """The frames in turn, round and round. Where nothing plays, the last one shows."""
    beat, shown = max(0.25, min(0.8, 12 / len(frames))), []
    length = beat * len(frames) + 3  # the last frame stays for three seconds more
    for i, frame in enumerate(frames):
        last = i == len(frames) - 1
        times = f"0;{i * beat / length:.4f}" + ("" if last else f";{(i + 1) * beat / length:.4f}")
        timing = element(
            "animate",
            attributeName="opacity",
            values="0;1" if last else "0;1;0",
            keyTimes=times,
            calcMode="discrete",
            dur=pixels(length) + "s",
            repeatCount="indefinite",
        )
        shown.append(element("g", timing + frame, opacity=1 if last else 0))
    return shown
