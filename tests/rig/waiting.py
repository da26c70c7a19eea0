import time


def eventually(read):
    """The first true result of `read`, or its last one after a minute."""
    deadline = time.monotonic() + 60
    while not (value := read()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return value
