"""The roster's and the club night's pages."""
