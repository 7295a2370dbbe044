"""One page: its URL, its HTTP reply, its text and links, its likeness to another."""
