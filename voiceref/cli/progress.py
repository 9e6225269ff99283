"""Showing a download on standard error."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from voiceref.cli.output import Output
from voiceref.evening.evening import Evening
from voiceref.problem import Message
from voiceref.storage.install import Progress


@contextmanager
def progress_bar(out: Output, *, with_bar: bool = True) -> Iterator[Progress]:
    """Without a bar, or where the output is a log, each quarter gets a line."""
    from rich import console, progress

    stderr = console.Console(stderr=True, markup=False, highlight=False)
    with_bar = with_bar and stderr.is_terminal
    columns = (progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn())
    with progress.Progress(
        *columns, console=stderr, transient=True, redirect_stdout=False, disable=not with_bar
    ) as bar:
        task = bar.add_task("", visible=False)
        quarters: dict[str, int] = {}

        def report(doing: Message, done: int, total: int) -> None:
            text, quarter = doing.worded(out.language.folder), 4 * done // total if total else 0
            if text not in quarters:
                stderr.print(f"{text}...")
            if quarter > quarters.get(text, 0) and not with_bar:
                stderr.print(f"  {25 * quarter} %")
            quarters[text] = quarter
            bar.update(task, completed=done, total=total, visible=total > 0)

        yield report


@contextmanager
def downloads_of(evening: Evening, out: Output, *, with_bar: bool) -> Iterator[None]:
    """Show whatever model the evening fetches meanwhile."""
    with ExitStack() as stack:
        # Begun at the first download, since most games have none and its library is slow to load.
        bar = cache(lambda: stack.enter_context(progress_bar(out, with_bar=with_bar)))

        def show() -> None:
            if progress := evening.snapshot.lobby.model.progress:
                bar()(progress.doing, round(100 * (progress.part or 0)), 0 if progress.part is None else 100)

        evening.listeners.add(show)
        stack.callback(evening.listeners.discard, show)
        yield
