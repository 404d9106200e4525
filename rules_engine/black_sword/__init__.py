"""Black Sword Hack as services over typed state. `tables.CREDIT` names the source of the rules.

A service checks everything first, then rolls, then changes the `Game` that it was given.
"""

from rules_engine.black_sword import effects as effects
from rules_engine.black_sword.audit import audit_rules

audit_rules()
