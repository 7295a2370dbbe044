"""The organizer's campaign: one object, with parts named by noun."""
