"""The judging desk."""
