"""A campaign's screens, one for each place in the side bar."""
