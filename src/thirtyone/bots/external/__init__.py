"""Users' own bots. Each runs in a process of its own, and is sent nothing but its views.

`bot` and `process` are this side of the pipe, `host` and `loader` the other, and `wire` is
what passes between them. Nothing is imported here, so that each side loads only its own half.
"""
