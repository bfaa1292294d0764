"""Reads a start time as people type it. The first call loads much data, so use a worker."""
