"""Just enough SVG. A picture brings its own white card, so it reads the same on any page."""

from ...core import TYPE_CHECKING
from ...core.text import figure
from ...quoting import escaped
from ..document import Document, Picture
from ..text import text_width

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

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
DASHES = ("", "7 4", "2 3", "10 3 2 3")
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


def number(value: object, digits: int = 3) -> str:
    """With no mark of rounding, which would look like a minus."""
    return figure(value, digits).lstrip("~").replace("-", "−")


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


def lines(
    pieces: "Sequence[Sequence[tuple[float, float]]]", colour: str = INK, **style: object
) -> str:
    """Pieces of two points each, as one path. Those that meet are joined, so dashes run on."""
    ends: dict[tuple[float, float], list[tuple[float, float]]] = {}
    links = [[(round(x * 100) / 100, round(y * 100) / 100) for x, y in piece] for piece in pieces]
    for p, q in links:
        if p != q and q not in ends.setdefault(p, []):
            ends[p].append(q)
            ends.setdefault(q, []).append(p)
    path = []
    for _, start in sorted([(len(ends[point]) == 2, point) for point in ends]):
        while ends[start]:
            chain = [start]
            while ends[chain[-1]]:
                chain.append(ends[chain[-1]].pop())
                ends[chain[-1]].remove(chain[-2])
            path.append(outline(chain))
    style["stroke_linejoin"] = "round"
    return element("path", "", d="".join(path), fill="none", stroke=colour, **style) if path else ""


def shaded(polygons: "Iterable[Sequence[tuple[float, float]]]", series: int) -> str:
    path = "".join([outline(polygon) + "z" for polygon in polygons if polygon])
    return element("path", d=path, fill=colour_of(series), fill_opacity=0.16)


def ring(point: "tuple[float, float]", radius: int = 11) -> str:
    return element(
        "circle", cx=point[0], cy=point[1], r=radius, fill="none", stroke=INK, stroke_width=1.5
    )


def arrow(
    start: "tuple[float, float]",
    direction: "tuple[float, float]",
    length: int,
    colour: str = INK,
    label: str = "",
) -> str:
    size = max(abs(direction[0]), abs(direction[1]))
    if not size:
        return ""
    (x, y), a, b = start, direction[0] / size, direction[1] / size
    a, b = a / (a * a + b * b) ** 0.5, b / (a * a + b * b) ** 0.5
    shape = [(0, 0), (length, 0), (length - 7, 4), (length, 0), (length - 7, -4), (length + 2, 12)]
    *points, (u, v) = [(x + on * a - off * b, y + on * b + off * a) for on, off in shape]
    drawn = line(points, colour, stroke_width=2, stroke_linejoin="round")
    return drawn + (text(u, v + 4, label, "middle", font_weight=600) if label else "")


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
