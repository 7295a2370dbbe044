"""Tables and figures, each defined once for the window, the terminal and HTML."""
