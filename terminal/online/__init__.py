"""The checks of `callbreak doctor` that ask Discord."""
