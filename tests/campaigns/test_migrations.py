from io import StringIO

from django.core.management import call_command


def test_the_migrations_match_the_models(db):
    report = StringIO()

    call_command("makemigrations", "--check", "--dry-run", stdout=report)

    assert report.getvalue() == "No changes detected\n"
