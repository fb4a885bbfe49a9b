"""A cache of recently played campaigns, so that an action need not read what the last one wrote."""

from cachetools import LRUCache

from sidespeak.storage.sql_documents import Contents

DOCUMENTS_KEPT = 32_000  # about 40 MB


def _size(contents: Contents) -> int:
    return len(contents.stored) + sum(map(bool, contents.descriptions.values()))


class DocumentCache:
    """The documents of each cached campaign, at one version.

    A copy is used only if the database has the same version, so another process's write is never missed.
    """

    def __init__(self) -> None:
        self._campaigns: LRUCache[int, Contents] = LRUCache(DOCUMENTS_KEPT, _size)

    def get(self, campaign: int, version: int) -> Contents | None:
        contents = self._campaigns.get(campaign)
        return contents if contents and contents.version == version else None

    def put(self, campaign: int, contents: Contents) -> None:
        if _size(contents) <= self._campaigns.maxsize:
            self._campaigns[campaign] = contents
