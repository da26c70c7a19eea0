"""`make bench`: whole processes, timed in pairs."""
