"""`python -m thinwall`, and the executable's entry point."""

from multiprocessing import freeze_support

if __name__ == "__main__":
    freeze_support()  # in the executable, a worker process starts here too

    from thinwall.cli import main

    main()
