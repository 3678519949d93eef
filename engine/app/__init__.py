"""What a person can do, and who may do it. Nothing here knows Discord.

A use case takes a `Caller`, and gives a plain value or raises `Refused`. If it writes several
things, it does so in one transaction.
"""
