"""Runs the contenders of `make bench` in interleaved rounds, and reports."""
