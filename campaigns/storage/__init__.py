"""Transactions, and what else differs with the database underneath."""
