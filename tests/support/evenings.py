"""A real evening in this process, owned by a thread of its own."""

import threading
from contextlib import closing, contextmanager


def in_turn(evening, job, *arguments, **options):
    """Have the evening's owner do something."""
    return evening.inbox.post(lambda: job(*arguments, **options)).result(60)


@contextmanager
def running(evening):
    def run():
        with closing(evening):
            evening.run()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield evening
    finally:
        extras = evening.equipment.extras
        evening.inbox.post(evening.end)
        thread.join(60)
        if extras:  # Python aborts if it exits while the meaning model is loading.
            extras.finish()
