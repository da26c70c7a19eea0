"""The gkesmith command line, and the stacks that it builds."""
