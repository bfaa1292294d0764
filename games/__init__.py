"""The rules and the computer players. No Discord, database, clock or global random.

Internal to Parlour: scripts should use `parlour replay` and the match record.
"""
