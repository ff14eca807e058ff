"""Reads where a page's bitmaps and drawings stand."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from textbook.formats.pdf.page import Box, Shape, around

THIN = 2.5
MAX_FORM_DEPTH = 12
DENSE = 5000


def read_shapes(page: pdfium.PdfPage, view: pdfium.PdfMatrix, paper: Box) -> list[Shape]:
    items = (raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page)))
    shapes = list(_shapes(items, view, paper, 0))
    return shapes if len(shapes) < DENSE else _coarse(shapes)


def _coarse(shapes: list[Shape]) -> list[Shape]:
    """One shape for all that start in the same square of the page, as a plot's dots do."""
    squares: dict[tuple[float, float], list[Box]] = defaultdict(list)
    for shape in shapes:
        squares[shape.box.left // 40, shape.box.top // 40].append(shape.box)
    return [Shape("curve", around(boxes)) for boxes in squares.values()]


def _shapes(items: Iterator[Any], view: pdfium.PdfMatrix, clip: Box, depth: int) -> Iterator[Shape]:
    for item in items:
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT or (kind == raw.FPDF_PAGEOBJ_PATH and _unseen(item)):
            continue
        box = _bounds(item, view).within(_clip(item, view, clip))
        if not (box.width >= 0 and box.height >= 0):
            continue
        if kind == raw.FPDF_PAGEOBJ_FORM:
            if depth < MAX_FORM_DEPTH:
                yield from _shapes(_parts(item), _matrix(item).multiply(view), box, depth + 1)
        elif min(box.width, box.height) < THIN:
            yield Shape("rule", box)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            yield Shape("bitmap", box)
        else:
            yield Shape("rule" if _rectangular(item) else "curve", box)


def _parts(form: Any) -> Iterator[Any]:
    return (raw.FPDFFormObj_GetObject(form, i) for i in range(raw.FPDFFormObj_CountObjects(form)))


def _matrix(item: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _bounds(item: Any, view: pdfium.PdfMatrix) -> Box:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item, *sides)
    return Box(*view.on_rect(*(side.value for side in sides)))


def _clip(item: Any, view: pdfium.PdfMatrix, clip: Box) -> Box:
    paths = raw.FPDFPageObj_GetClipPath(item)
    for path in range(raw.FPDFClipPath_CountPaths(paths)):
        count = raw.FPDFClipPath_CountPathSegments(paths, path)
        if 3 < count < 6:
            points = (_point(raw.FPDFClipPath_GetPathSegment(paths, path, i)) for i in range(count))
            xs, ys = zip(*points, strict=True)
            clip = clip.within(Box(*view.on_rect(min(xs), min(ys), max(xs), max(ys))))
    return clip


def _point(segment: Any) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value


def _unseen(path: Any) -> bool:
    """A fill as white as the paper, with no outline."""
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    if stroked.value:
        return False
    channels = [ctypes.c_uint() for _ in range(4)]
    known = raw.FPDFPageObj_GetFillColor(path, *channels)
    return bool(known) and (min(c.value for c in channels[:3]) > 252 or not channels[3].value)


def _rectangular(path: Any) -> bool:
    count = raw.FPDFPath_CountSegments(path)
    if not 3 < count < 6:
        return False
    points = [_point(raw.FPDFPath_GetPathSegment(path, i)) for i in range(count)]
    return all(len({round(point[axis], 1) for point in points}) == 2 for axis in (0, 1))
