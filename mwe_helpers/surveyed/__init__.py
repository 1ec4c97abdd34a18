"""The methods that the slides survey, a file for each family.

They follow the slides' summaries, and each docstring says what was adapted.
"""
