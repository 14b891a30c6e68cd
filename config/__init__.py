"""Typed settings, hardware profiles and their defaults."""

from config.file import SettingsError, load_settings, salvage_settings, update_settings
from config.settings import (
    PROFILES,
    ButtonSettings,
    BuzzerSettings,
    CameraSettings,
    DisplaySettings,
    HotspotSettings,
    PageSettings,
    PlaySettings,
    SerialSettings,
    Settings,
)

__all__ = [
    "PROFILES",
    "ButtonSettings",
    "BuzzerSettings",
    "CameraSettings",
    "DisplaySettings",
    "HotspotSettings",
    "PageSettings",
    "PlaySettings",
    "SerialSettings",
    "Settings",
    "SettingsError",
    "load_settings",
    "salvage_settings",
    "update_settings",
]
