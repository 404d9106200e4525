"""Keeping one caller's work from crowding out another's."""
