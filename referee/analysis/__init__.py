"""What perfect play would have done. The solver is an optional extra, and runs in a process of its own."""
