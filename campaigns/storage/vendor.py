from django.db import connection

ON_SQLITE = connection.vendor == "sqlite"
"""Or else on PostgreSQL."""
