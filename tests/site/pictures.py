import numpy as np
import pypdfium2


def glances(pdf):
    """Each different picture in a PDF, made small."""
    pages = pypdfium2.PdfDocument(pdf)
    found = (
        each for page in pages for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    )
    different = {bytes(each.get_data()): each.get_bitmap().to_pil() for each in found}
    return [np.asarray(each.convert("RGB").resize((16, 16)), float) for each in different.values()]


def assert_same_pictures(pdf, deck, count):
    """The browser's decoding gives what Pillow's does, turned and trimmed alike."""
    theirs, ours = glances(pdf), glances(deck.files("deck.pdf")["deck.pdf"])
    assert len(theirs) == len(ours) >= count, (len(theirs), len(ours))
    gaps = [min(abs(picture - other).mean() for other in theirs) for picture in ours]
    assert max(gaps) < 5, gaps
