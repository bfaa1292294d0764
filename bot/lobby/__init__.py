"""Finds, opens and recovers tables, decides who may sit, and routes a table's buttons."""
