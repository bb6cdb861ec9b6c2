"""Several tables, a club night, and the pages that only a browser has."""
