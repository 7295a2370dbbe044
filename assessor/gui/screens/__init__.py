"""The screens of a campaign, in the order of the work."""
