"""From typed words to a request. It knows no terminal."""
