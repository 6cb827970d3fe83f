"""Our journey, and the teacher's page for experiments."""
