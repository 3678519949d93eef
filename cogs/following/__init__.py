"""Which messages follow what: a table, a hand, a mention, the queue, a contest, a routine."""
