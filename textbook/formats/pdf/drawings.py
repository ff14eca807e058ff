"""Groups a page's shapes into figures and ruled tables, and ignores those that only decorate."""

from textbook.formats.pdf.page import Body, Box, Font, Line, Page, Picture, Shape, Span, around

REACH = 4.0  # shapes this near each other belong together
CROWDED = 400  # with more separate shapes than this, a page holds one drawing


def lift_pictures(page: Page, body: Body) -> list[Picture]:
    """Finds the pictures, and moves the lines that stand in them from the page to them."""
    shapes = _without_bullets(page)
    if len(shapes) <= CROWDED:  # underlines, highlights and the bars of fractions go
        halos = [line.box.grown(0.6 * line.size, 0.6 * line.size) for line in page.lines]
        shapes = [s for s in shapes if _upright(s) or not any(h.holds(s.box) for h in halos)]
    shapes = [shape for shape in shapes if not _is_backdrop(shape.box, page, body)]
    pictures = []
    for box, members in sorted(_clusters(shapes), key=lambda cluster: -cluster[0].height):
        for picture in _pictures(box, members, _inside(box, page), body):
            for line in _inside(picture.box, page):
                picture.take(line)
                page.lines.remove(line)
            pictures.append(picture)
    return pictures


def _upright(shape: Shape) -> bool:
    return shape.kind == "rule" and shape.box.height > 4 * shape.box.width


def _inside(box: Box, page: Page) -> list[Line]:
    box = box.grown(5, 3)
    return [line for line in page.lines if box.holds(line.box)]


def _without_bullets(page: Page) -> list[Shape]:
    """Browsers draw a list's bullets. These become text."""
    if len(page.shapes) > CROWDED:
        return page.shapes
    shapes = []
    for shape in page.shapes:
        index = _bulleted_line(shape.box, page.lines)
        if index is None:
            shapes.append(shape)
            continue
        line = page.lines[index]
        line.spans[0].text = " " + line.spans[0].text.lstrip()
        bullet = Span("•", Font(), line.size, shape.box.left, shape.box.right, line.base)
        page.lines[index] = Line([bullet, *line.spans])
    return shapes


def _bulleted_line(dot: Box, lines: list[Line]) -> int | None:
    if not (2 < dot.width < 8 and abs(dot.width - dot.height) < 0.5):
        return None
    for index, line in enumerate(lines):
        level = line.box.top < dot.top and dot.bottom < line.base + 1
        if level and 0.2 * line.size < line.box.left - dot.right < 1.5 * line.size:
            return index
    return None


def _is_backdrop(box: Box, page: Page, body: Body) -> bool:
    if box.height < 2 * body.size or box.width < 12 * body.size:
        return False
    inside = _inside(box, page)
    whole_page = box.width * box.height > 0.75 * page.box.width * page.box.height
    return bool(inside) and (whole_page or _running_text(inside, box))


def _running_text(lines: list[Line], box: Box) -> bool:
    """Whether the text in a box is paragraphs or a listing, rather than labels or cells."""
    filled = box.height < 2.5 * lines[0].size * (len({round(line.base) for line in lines}) + 1)
    listing = filled and min(line.box.left for line in lines) < box.left + 0.2 * box.width
    running = sum(
        len(line.text)
        for line in lines
        if (line.words >= 4 and line.box.width > 0.55 * box.width) or (listing and line.font.mono)
    )
    return running > 0.6 * sum(len(line.text) for line in lines)


def _clusters(shapes: list[Shape]) -> list[tuple[Box, list[Shape]]]:
    clusters: list[tuple[Box, list[Shape]]] = []
    for shape in shapes:
        box, members = shape.box, [shape]
        while near := [c for c in clusters if c[0].grown(REACH, REACH).touches(box)]:
            clusters = [c for c in clusters if all(c is not other for other in near)]
            box = around([box, *(c[0] for c in near)])
            members, *others = sorted([members, *(c[1] for c in near)], key=len, reverse=True)
            members += [member for other in others for member in other]
        clusters.append((box, members))
        if len(clusters) > CROWDED:
            return [(around(shape.box for shape in shapes), shapes)]
    return clusters


def _pictures(box: Box, shapes: list[Shape], lines: list[Line], body: Body) -> list[Picture]:
    if min(box.width, box.height) < 0.8 * body.size or max(box.width, box.height) < 2 * body.size:
        return []
    inner = box.grown(-body.size, 1)
    walls = [
        shape
        for shape in shapes
        if shape.kind == "rule" and shape.box.height > 0.8 * body.size
        if inner.left < shape.box.left < inner.right
    ]
    drawn = [shape for shape in shapes if shape.kind != "rule"]
    if walls and len(lines) > 3 and len(drawn) < len(walls) / 2:
        return [Picture("table", box)]
    diagram = walls and drawn and all(line.words < 4 for line in lines)
    if lines and not diagram and _running_text(lines, box):
        return [Picture("figure", shape.box) for shape in drawn if shape.kind == "bitmap"]
    panels = sum(min(shape.box.width, shape.box.height) > body.size for shape in shapes)
    plain = not walls and len(drawn) < 2 and all(shape.kind != "bitmap" for shape in drawn)
    if lines and plain and (panels < 3 or any(line.prose for line in lines)):
        return _framed(box, lines, body)
    middle = box.grown(-REACH, -REACH)
    divided = any(middle.touches(shape.box) and not shape.box.holds(middle) for shape in shapes)
    return [Picture("figure", box)] if drawn or divided else []


def _framed(box: Box, lines: list[Line], body: Body) -> list[Picture]:
    """What a plain frame holds: a formula, a diagram's labels, or just a heading or a remark."""
    if any(line.share("math") for line in lines) and not any(line.words > 8 for line in lines):
        return [Picture("formula", box)]
    heading = len(lines) < 3 and (lines[0].size > 1.1 * body.size or lines[0].font.bold)
    labels = not heading and all(line.words < 4 for line in lines)
    narrow = box.width < 25 * body.size
    return [Picture("figure", box)] if labels and narrow else []
