"""Evenings acted out as observations, with no pictures, for fitting and testing the tracker."""
