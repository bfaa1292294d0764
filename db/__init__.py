"""Storage: matches, their logs, results and standings. The same code runs on SQLite and PostgreSQL.

Internal to Parlour: scripts should use `parlour export`.
"""
