"""Thirty-One."""
