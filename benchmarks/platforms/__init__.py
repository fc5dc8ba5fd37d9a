"""How fast `fill`, `search` and `serve` are: python -m benchmarks.platforms --help"""
