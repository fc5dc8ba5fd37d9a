"""The six methods beside the baselines: python -m benchmarks.methods CORPORA"""
