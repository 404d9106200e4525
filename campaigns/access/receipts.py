"""Acting once on a form that a browser may send twice."""

import secrets
from base64 import urlsafe_b64encode

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaigns.access.credentials import digest
from campaigns.models import Campaign, Receipt


class Submission:
    """One filling-in of a form. Django masks the CSRF token afresh for each page, so only a resent form is the same."""

    def __init__(self, request: HttpRequest) -> None:
        unique = "" if request.POST.get("csrfmiddlewaretoken") else secrets.token_hex()
        self._content = f"{request.user.pk} {request.path} {request.POST.urlencode()} {unique}"

    def earlier(self) -> Receipt | None:
        return Receipt.objects.filter(digest=digest(self._content)).first()

    def claim(self, campaign: Campaign) -> bool:
        """Whether this is its first sending. Call it in the transaction that acts on the form."""
        return Receipt.objects.get_or_create(digest=digest(self._content), defaults={"campaign": campaign})[1]

    @property
    def secret(self) -> str:
        """Unguessable, yet the same when the form is resent: after a double click only the second answer is seen."""
        mac = salted_hmac("campaigns.receipts", self._content, algorithm="sha256")
        return urlsafe_b64encode(mac.digest()).decode().rstrip("=")
