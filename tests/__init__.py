import os

# Before NumPy and PyTorch load. Tests run side by side, and idle worker threads spin.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Or else every process that a test starts would compile the referee again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
