"""The files of a worksheet, book or class set: which documents a run makes, in which rendering."""
