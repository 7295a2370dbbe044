"""Page sources: a page by its id or URL, and the pages of a site."""
