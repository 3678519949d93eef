import gc


def pytest_collection_finish():
    """Modules and tests last to the end, so the collector need not walk them again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 100)


def pytest_sessionfinish():
    """Or pytest's last five collections take seconds in each worker."""
    gc.freeze()


def pytest_collection_modifyitems(items):
    """The short ones go last, so that no core is left idle while a long one ends."""
    items.sort(
        key=lambda it: it.nodeid.startswith(("tests/engine", "tests/renderers", "tests/words"))
    )
