"""Checks scene files against a schema, and describes them for editors.

The rules and the messages are those of the reader in runtime/scene/, and tests/generator/test_scene_check.py holds the
two to one corpus. That reader stops at its first error, while this one goes on.
"""
