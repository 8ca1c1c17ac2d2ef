"""A run of the referee. One thread owns all that changes; any other reads its snapshot, or sends it a command."""
