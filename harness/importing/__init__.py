"""Pulls cases from a challenge's text.

A source becomes a document, each layout proposes pairs of rows from it, and the proposal that agrees best
with itself is read as values, checked against the challenge, and stored.
"""
