"""Side-by-side benchmarks of Vonk and its peers. Run `python -m bench --help`."""
