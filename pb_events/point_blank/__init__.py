"""Point Blank, by Eoin Connolly, Rob Brennan and Eric Nolan. A file to a mechanic."""
