"""Events, verdicts and the desk. A pack needs only this layer and a page source."""
