"""Showing cached pages, with nothing reaching the network."""
