"""What the wall, the remote and the pupils' devices share while a round is played."""
