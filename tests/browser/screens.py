"""The screens the pages are designed for."""

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}
