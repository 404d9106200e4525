import os
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from doomtable import installation, storage
from doomtable.network import site_root
from rules_engine.black_sword.tables import CREDIT

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

VERSION = version("doomtable")
DATA_DIR = installation.data_dir()
BACKUP_DIR = DATA_DIR / "backups"
SECRET_KEY = installation.given_secret_key() or installation.secret_key()
DEBUG = False

PUBLIC_URL = site_root(os.environ.get("DOOMTABLE_PUBLIC_URL") or installation.address())
_public = urlsplit(PUBLIC_URL)
_public_host = _public.hostname or "localhost"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", f"[{_public_host}]" if ":" in _public_host else _public_host]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
HTTPS = _public.scheme == "https"
TRUSTED_PROXIES = os.environ.get("DOOMTABLE_PROXIES") or ("127.0.0.1,::1" if HTTPS else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = _public.netloc
# Programs on the host call these over loopback, where there is no TLS. /mcp never reaches Django.
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^api/campaigns/"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# These two ask for HSTS on every name under this one, and in browsers' built-in lists. Either would bind sites that are
# not Doomtable's, and takes months to take back.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Never a path, even to this site, since it may be an invite. "no-referrer" would blank the Origin that CSRF checks.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# Over plain HTTP a browser ignores this header, and logs an error on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Cookies ignore the port, so Django's default names would clash with any other Django site on this host.
SESSION_COOKIE_NAME = "doomtable_session"
CSRF_COOKIE_NAME = "doomtable_csrf"
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",  # urls.py loads our admin, so that other commands need not.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "channels",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "rules_engine",
    "campaigns",
]

MIDDLEWARE = [
    "doomtable.middleware.slow_requests",
    "doomtable.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaigns.storage.outages.OutageMiddleware",
    "doomtable.screening.ScreeningMiddleware",
]

ROOT_URLCONF = "doomtable.urls"
ASGI_APPLICATION = "doomtable.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DATABASES = storage.databases(DATA_DIR)
CACHES = storage.caches(SECRET_KEY) | {
    # Markup that may hold secrets stays in the process that drew it.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 100},
    }
}
CHANNEL_LAYERS = storage.channel_layers(SECRET_KEY)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaigns.api.errors.answer_with_refusal",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Doomtable",
    "DESCRIPTION": f"Every tool that a narrator, GM or player can call, and the campaign's log.\n\n{CREDIT}",
    "VERSION": VERSION,
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "doomtable.logs.DiscreetFormatter", "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "doomtable": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is an ordinary answer, and would otherwise fill the terminal during play.
        "django.request": {"level": "ERROR"},
        # The visitor is told why, and Django's advice to edit ALLOWED_HOSTS does not apply.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
