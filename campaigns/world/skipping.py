class UnusableNote(Exception):
    """Its message says why the note is skipped."""
