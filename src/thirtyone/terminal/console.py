"""The console that everything in a terminal is printed on."""

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Leave a closed pipe to the command, which takes it for a clean exit."""
        self.quiet = True
        raise BrokenPipeError


class _AsciiConsole(_Console):
    @property
    def encoding(self) -> str:
        """Rich draws boxes and bars in ASCII for any encoding but Unicode's."""
        return "ascii"


def make_console(ascii: bool = False, *, stderr: bool = False) -> Console:
    """A console that prints strings as they are, so that a name like "[/]" is never markup."""
    kind = _AsciiConsole if ascii else _Console
    return kind(stderr=stderr, markup=False, emoji=False, highlight=False)


def is_ascii(console: Console) -> bool:
    """Whether ASCII was asked for, or is all that the output can be trusted to show."""
    return console.options.ascii_only
