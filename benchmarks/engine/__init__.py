"""Summary quality and engine speed beside the peers: python -m benchmarks.engine CORPORA"""
