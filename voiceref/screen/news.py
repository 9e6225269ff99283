"""How a server's event loop meets the evening, which another thread owns."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from voiceref.evening.evening import Evening

T = TypeVar("T")


async def ask(evening: Evening, job: Callable[[], T]) -> T:
    """Have the evening's owner do this. Raises what it raises."""
    return await asyncio.wrap_future(evening.inbox.post(job))


@contextmanager
def news_of(evening: Evening) -> Iterator[asyncio.Event]:
    """An event that is set whenever the snapshot has news."""
    loop, news = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # The server has just stopped.
            loop.call_soon_threadsafe(news.set)

    evening.listeners.add(wake)
    try:
        yield news
    finally:
        evening.listeners.discard(wake)


async def until_one_ends(*jobs: Coroutine[None, None, None]) -> None:
    """Run them side by side. Raises what the first to end raised."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def glance(news: asyncio.Event, at_most_s: float) -> None:
    """Wait for news, or until it is time to look at what changes without any."""
    with suppress(TimeoutError):
        async with asyncio.timeout(at_most_s):
            await news.wait()
    news.clear()
