"""What turns Glifos into a school's server. `settings` is all of it that a laptop imports."""
