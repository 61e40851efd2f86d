"""Fitting settings to observations, and ranking them. This needs the `analysis` extra."""

from .fitting import Calibration, calibrate
from .ranking import Sensitivity, sensitivity

__all__ = ["Calibration", "Sensitivity", "calibrate", "sensitivity"]
