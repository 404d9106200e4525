from zlib import crc32


def element_id(thing: object) -> str:
    """An id that stays with a thing from one drawing of the page to the next, whatever it is called."""
    return f"{crc32(repr(thing).encode()):x}"
