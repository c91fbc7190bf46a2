"""One file per format. export.py picks among them."""
