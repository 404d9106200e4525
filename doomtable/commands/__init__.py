"""Subcommands that work on the database. Importing one starts Django."""

from doomtable.boot import boot

boot()
