"""Lists of players, as pure values: who is next follows from a list's log and from the results as they stand."""
