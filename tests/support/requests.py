"""simcord logs a request whether or not it succeeds. This notes which failed, so that no test can pass on one."""

from weakref import WeakKeyDictionary

from simcord.backend.errors import BackendError
from simcord.http import router

_dispatch = router.dispatch
_failed = WeakKeyDictionary()  # for each backend, the places in its log


def _noting_failures(backend, *arguments, **options):
    place = len(backend.http_requests)
    try:
        return _dispatch(backend, *arguments, **options)
    except BackendError:
        _failed.setdefault(backend, set()).add(place)
        raise


router.dispatch = _noting_failures


def carried_out(backend, since=0):
    """Return the requests that succeeded, from a place in the log on."""
    failed = _failed.get(backend, ())
    return [each for place, each in enumerate(backend.http_requests[since:], since) if place not in failed]
