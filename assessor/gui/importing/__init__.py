"""Importing in the window: a preview of the files, and then each kind in turn."""

from assessor.gui.importing.flow import start_import
from assessor.gui.importing.language import choose_language, language_sentence

__all__ = ["choose_language", "language_sentence", "start_import"]
