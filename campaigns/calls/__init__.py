"""The commit path, and what a handler works with on the way."""
