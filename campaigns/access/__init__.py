"""Who is calling, and the credentials that let them in."""
