"""Each lesson's exhibit: what its controls make `core` compute, as charts and a sentence."""
