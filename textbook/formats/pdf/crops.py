"""Renders a part of a page as a picture."""

import io
from contextlib import closing

import pypdfium2 as pdfium
from PIL import Image

from textbook.formats.pdf.page import Box

PIXELS_PER_EM = 28  # enough for sharp print on a dense screen
LONGEST_SIDE = 1400


def crop(document: pdfium.PdfDocument, number: int, box: Box, text_size: float) -> bytes | None:
    """None where the box has next to nothing of the page in it."""
    with closing(document[number - 1]) as page:
        width, height = page.get_size()
        box = box.grown(2, 1.5).within(Box(0, 0, width, height))
        scale = min(PIXELS_PER_EM / text_size, LONGEST_SIDE / max(1, box.width, box.height))
        if min(box.width, box.height) * scale < 3:
            return None
        margins = (box.left, height - box.bottom, width - box.right, box.top)
        bitmap = page.render(scale, crop=margins, draw_annots=False, rev_byteorder=True)
        return _encoded(bitmap.to_pil().convert("RGB"))


def _encoded(image: Image.Image) -> bytes:
    """Print and line drawings have few colours, and would smear as JPEG."""
    file = io.BytesIO()
    if image.getcolors(2048):
        image.quantize(64, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
    else:
        image.save(file, "JPEG", quality=85)
    return file.getvalue()
