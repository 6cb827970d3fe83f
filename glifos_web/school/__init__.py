"""A school's server: accounts, sign-in, logs and granian."""
