"""The speech engines, and their models."""
