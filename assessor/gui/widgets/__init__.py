"""Widgets that several screens share. All of them show text as text, never as markup."""
