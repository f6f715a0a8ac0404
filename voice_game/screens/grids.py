"""Numbered drawing grids for Picto Rush, as a PDF to print."""

from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from voice_game.basics.files import export
from voice_game.games.picto_deck import FULL_LIST
from voice_game.host.dialogue.phrases import Phrases
from voice_game.words.picto_cards import COLOURS

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 12 * mm


def write_grids(path: Path, phrases: Phrases, paper: str, copies: int, *, large: bool) -> None:
    """A grid is one page with five boxes a row, as the reading ticks after every five words. Large print takes two."""
    canvas = Canvas(str(path), pagesize=PAPERS[paper], lang=phrases.language.code)
    canvas.setTitle(phrases.label("grid_title"))
    boxes = FULL_LIST // 2 if large else FULL_LIST
    for _ in range(copies):
        for first in range(1, FULL_LIST + 1, boxes):
            _draw_page(canvas, phrases, PAPERS[paper], range(first, first + boxes), large=large)
    export(path, "PDF", b"%PDF", canvas.getpdfdata())


def _draw_page(canvas: Canvas, phrases: Phrases, size: tuple[float, float], boxes: range, *, large: bool) -> None:
    columns, type_size, number_size, thickness = (2, 20, 40, 3.0) if large else (5, 12, 13, 0.8)
    width, top = size[0] - 2 * MARGIN, size[1] - MARGIN - type_size
    canvas.setFont("Helvetica-Bold", type_size)
    canvas.drawString(MARGIN, top, "   ".join([phrases.label("grid_colour"), *map(phrases.label, COLOURS)]))
    top -= 2 * type_size
    canvas.drawString(MARGIN, top, f"{phrases.label('grid_name')} {'_' * 22}")
    canvas.drawRightString(MARGIN + width, top, phrases.label("grid_title"))
    top -= type_size
    across, down = width / columns, (top - MARGIN) / (len(boxes) // columns)
    canvas.setLineWidth(thickness)
    canvas.setFont("Helvetica-Bold", number_size)
    for place, box in enumerate(boxes):
        left, upper = MARGIN + across * (place % columns), top - down * (place // columns)
        canvas.rect(left, upper - down, across, down)
        canvas.drawString(left + 2 * mm, upper - 1.1 * number_size, str(box))
    canvas.showPage()
