"""What follows from a spec: names, places, ranges and counts. Rules and constructs share it."""
