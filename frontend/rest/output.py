import threading
from typing import Any

from rest_framework.serializers import Serializer

_built = threading.local()


def write(shape: type[Serializer], instance: Any, **context: Any) -> dict[str, Any]:
    """For busy views. Building a serializer's fields costs more than filling them, so each thread
    keeps its own."""
    kept = vars(_built)
    serializer = kept.get(shape.__name__) or kept.setdefault(shape.__name__, shape(context={}))
    serializer.context.update(context)
    try:
        return serializer.to_representation(instance)
    finally:
        serializer.context.clear()
