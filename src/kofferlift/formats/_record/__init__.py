"""Game records: the value in `model`, and its text in `reader` and `writer`.

A record's text flows one way. `formats._text` turns the input into plain text, and `reader` takes
that text apart line by line. The reader passes option lines to `header` and words to `moves`,
after `spreadsheet` has cleaned any row that needs it. None of those three calls back.
"""
