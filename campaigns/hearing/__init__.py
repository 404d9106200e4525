"""What the table has said, and whether the narrator has heard and answered it."""
