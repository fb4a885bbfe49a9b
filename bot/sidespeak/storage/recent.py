"""The documents of the campaigns played lately, so that a move need not read what the last one wrote."""

from collections import OrderedDict

from sidespeak.storage.shelf import Stored

DOCUMENTS_KEPT = 32_000  # about 40 MB


class Recent:
    """A copy counts only at the version that the lock returns, so another process's write can never be missed."""

    def __init__(self) -> None:
        self._campaigns: OrderedDict[int, tuple[int, dict[int, Stored]]] = OrderedDict()
        self._documents = 0

    def get(self, campaign: int, version: int) -> dict[int, Stored] | None:
        held_version, stored = self._campaigns.get(campaign, (None, None))
        return stored if held_version == version else None

    def put(self, campaign: int, version: int, stored: dict[int, Stored]) -> None:
        self._documents += len(stored) - len(self._campaigns.pop(campaign, (0, {}))[1])
        self._campaigns[campaign] = version, stored
        while self._documents > DOCUMENTS_KEPT:
            self._documents -= len(self._campaigns.popitem(last=False)[1][1])
