"""Dice: parse, roll, exact odds, and finding them in text."""
