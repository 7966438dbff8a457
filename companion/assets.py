"""Finds the models and the demo's pictures, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

WEIGHTS = _ROOT / "models" / "weights"
DEMO_PICTURES = _ROOT / "sample_images" / "demo"
