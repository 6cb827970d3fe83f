"""Who may come in: teachers, their sign-ins, and the tokens and limits that devices use too."""
