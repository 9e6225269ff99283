#!/bin/sh
launch="$(cd "$(dirname "$0")" && pwd)/scripts/launch"
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then # Most file managers open no window for it.
    for terminal in "x-terminal-emulator -e" "ptyxis --" "gnome-terminal --" "konsole -e" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal sh "$launch" "$@"
    done
fi
exec sh "$launch" "$@"
