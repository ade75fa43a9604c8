"""Who is handed what: the readers of a hand-out, and what each of them may see."""
