"""Hearing the bell, and learning it."""
