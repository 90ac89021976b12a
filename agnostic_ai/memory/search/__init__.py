"""Search over every layer of memory. The files are the truth; the SQLite index is a cache of them."""
