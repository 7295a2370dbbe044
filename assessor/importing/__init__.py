"""Bringing files into a campaign. Each import is reviewed first, and then stored whole."""
