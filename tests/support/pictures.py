"""Pictures to send."""

import io
import random

from PIL import Image


def picture(seed=0, size=(40, 30), kind="PNG"):
    """Draw noise, which does not shrink well."""
    saved = io.BytesIO()
    Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1])).save(saved, kind)
    return saved.getvalue()
